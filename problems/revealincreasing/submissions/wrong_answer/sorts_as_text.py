# Mistake: sorts the numbers as text, which puts 10 before 9.
from collections import deque

input()
deck = deque()
for card in sorted(input().split(), reverse=True):
    deck.rotate()
    deck.appendleft(card)
print(" ".join(deck))
