description: The most cards allowed, already in order.
hint: Is there room for 50 cards?
