# Mistake: takes the second character of every card for its suit, but in "10S" that is "0".
import random

RANKS = "A K Q J 10 9 8 7 6 5 4 3 2".split()
SUITS = "SHDC"

deck = [rank + suit for suit in SUITS for rank in RANKS]
position = {card: SUITS.index(card[1]) * 13 + RANKS.index(card[0]) for card in deck}
random.shuffle(deck)
print("Hand:", *sorted(deck[:13], key=position.get))
