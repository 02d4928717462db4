# Mistake: compares the suits as letters, which puts C before D.
VALUES = "2 3 4 5 6 7 8 9 10 J Q K A".split()

cards = [input().split() for _ in range(int(input()))]
cards.sort(key=lambda card: (VALUES.index(card[0]), card[1], card[2]))
for card in cards:
    print(*card)
