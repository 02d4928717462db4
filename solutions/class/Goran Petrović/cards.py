VALUES = {"J": 11, "Q": 12, "K": 13}


def key(card):
    value, suit, deck = card.split()
    return VALUES.get(value) or int(value), "DCHS".index(suit), deck


cards = [input() for _ in range(int(input()))]
print("\n".join(sorted(cards, key=key)))
