description: The most cards allowed, in reverse order.
hint: The lowest card starts last and must move all the way to the front.
