import sys

VALUES = "2 3 4 5 6 7 8 9 10 J Q K A".split()


def key(card):
    value, suit, deck = card.split()
    return VALUES.index(value), "DCHS".index(suit), int(deck)


def merge(left, right):
    merged = []
    while left and right:
        source = left if key(left[0]) <= key(right[0]) else right
        merged.append(source.pop(0))
    return merged + left + right


def merge_sort(cards):
    if len(cards) < 2:
        return cards
    middle = len(cards) // 2
    return merge(merge_sort(cards[:middle]), merge_sort(cards[middle:]))


lines = sys.stdin.read().splitlines()
print("\n".join(merge_sort(lines[1:int(lines[0]) + 1])))
