n = int(input())
faces = {"J": 11, "Q": 12, "K": 13, "A": 14}
suits = {"D": 0, "C": 1, "H": 2, "S": 3}
cards = []
for i in range(n):
    v, s, d = input().split()
    if v in faces:
        number = faces[v]
    else:
        number = int(v)
    cards.append((number, suits[s], int(d), v, s))
cards.sort()
for card in cards:
    print(card[3], card[4], card[2])
