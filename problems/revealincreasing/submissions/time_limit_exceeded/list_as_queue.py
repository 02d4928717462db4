# Mistake: builds a new list for every card, so each step copies the whole deck.
input()
deck = []
for card in sorted(map(int, input().split()), reverse=True):
    deck = [card] + deck[-1:] + deck[:-1]
print(*deck)
