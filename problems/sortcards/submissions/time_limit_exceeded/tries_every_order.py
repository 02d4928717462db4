# Mistake: tries every order of the cards until one is sorted, and 50 cards have 3e64 orders.
from itertools import permutations

VALUES = "2 3 4 5 6 7 8 9 10 J Q K A".split()


def key(card):
    return VALUES.index(card[0]), "DCHS".index(card[1]), card[2]


cards = [input().split() for _ in range(int(input()))]
for order in permutations(cards):
    if all(key(a) < key(b) for a, b in zip(order, order[1:])):
        for card in order:
            print(*card)
        break
