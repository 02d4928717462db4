values = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
suits = ["D", "C", "H", "S"]

n = int(input())
cards = []
for _ in range(n):
    cards.append(input().split())

cards.sort(key=lambda c: (values.index(c[0]), suits.index(c[1]), int(c[2])))

for c in cards:
    print(" ".join(c))
