description: The most cards allowed, in random order.
hint: Moving a card to the bottom should not shift all the others. Use a queue.
