description: Every pass through the deck has an even number of cards, until one is left.
