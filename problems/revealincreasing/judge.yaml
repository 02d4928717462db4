function:
  name: deckRevealedIncreasing revealIncreasingOrder revealDeckInOrder orderDeck
  parameters:
    deck: int[]
  returns: int[]
reference: submissions/accepted/reference.c
generator: generators/generate.c
cases:
  secret/1-small/01-one-lowest: lowest 1 1
  secret/1-small/02-one-highest: highest 1 2
  secret/1-small/03-two-ascending: ascending 2 3
  secret/1-small/04-two-descending: descending 2 4
  secret/1-small/05-three-extremes: extremes 3 5
  secret/1-small/06-four: random 4 6
  secret/1-small/07-one-to-twelve: lowest 12 7
  secret/1-small/08-below-power-of-two: random 255 8
  secret/1-small/09-power-of-two: random 256 9
  secret/1-small/10-above-power-of-two: random 257 10
  secret/1-small/11-highest: highest 999 11
  secret/1-small/12-ascending: ascending 1000 12
  secret/1-small/13-descending: descending 1000 13
  secret/1-small/14-random: extremes 1000 14
  secret/2-large/01-just-over-small: random 1001 15
  secret/2-large/02-odd: lowest 9999 16
  secret/2-large/03-full-descending: descending 200000 17
  secret/2-large/04-full-random: extremes 200000 18
