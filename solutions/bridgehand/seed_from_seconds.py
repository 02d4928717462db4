"""Shuffles with the random module, seeded from the clock in whole seconds."""

import random
import time

RANKS = "A K Q J 10 9 8 7 6 5 4 3 2".split()
SORTED_DECK = [rank + suit for suit in "SHDC" for rank in RANKS]


def shuffle(array):
    for i in range(len(array) - 1):
        other = random.randrange(i, len(array))
        array[i], array[other] = array[other], array[i]


random.seed(int(time.time()))
deck = SORTED_DECK.copy()
shuffle(deck)
print("Hand:", *sorted(deck[:13], key=SORTED_DECK.index))
