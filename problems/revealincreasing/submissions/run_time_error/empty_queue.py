# Mistake: moves a card to the bottom even after the last one has been revealed.
from collections import deque

n = int(input())
positions = deque(range(n))
deck = [0] * n
for card in sorted(map(int, input().split())):
    deck[positions.popleft()] = card
    positions.append(positions.popleft())
print(*deck)
