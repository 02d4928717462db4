description: Five cards that differ only in deck.
hint: Cards of the same value and suit are ordered by deck.
