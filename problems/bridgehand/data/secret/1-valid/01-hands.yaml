description: Every run prints 13 distinct cards in the right order.
hint: Spades come first, then hearts, diamonds and clubs, each from the ace down.
