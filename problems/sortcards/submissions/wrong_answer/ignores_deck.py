# Mistake: forgets the last tie-break, so equal cards from different decks keep their input order.
VALUES = "2 3 4 5 6 7 8 9 10 J Q K A".split()

cards = [input().split() for _ in range(int(input()))]
cards.sort(key=lambda card: (VALUES.index(card[0]), "DCHS".index(card[1])))
for card in cards:
    print(*card)
