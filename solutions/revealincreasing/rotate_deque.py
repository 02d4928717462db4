"""Plays the deal backwards on a deque, from the largest card down."""

from collections import deque

input()
deck = deque()
for card in sorted(map(int, input().split()), reverse=True):
    deck.rotate()
    deck.appendleft(card)
print(" ".join(map(str, deck)))
