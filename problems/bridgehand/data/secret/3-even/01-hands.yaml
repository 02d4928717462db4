description: Each card is in about a quarter of the hands.
hint: Seed only once, and fill each position from the cards not yet placed, its own included.
