VALUES = "2 3 4 5 6 7 8 9 10 J Q K A".split()

n = int(input())
cards = [input().split() for _ in range(n)]
cards.sort(key=lambda card: (VALUES.index(card[0]), "DCHS".index(card[1]), card[2]))
for card in cards:
    print(*card)
