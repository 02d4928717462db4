"""Sorts the cards by a tuple of value, suit and deck."""

VALUES = "2 3 4 5 6 7 8 9 10 J Q K A".split()
SUITS = "DCHS"


def key(card):
    value, suit, deck = card.split()
    return VALUES.index(value), SUITS.index(suit), int(deck)


cards = [input() for _ in range(int(input()))]
print("\n".join(sorted(cards, key=key)))
