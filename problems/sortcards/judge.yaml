function:
  class: SortCards Solution
  name: sort sortCards
  parameters:
    cards: string[]
  returns: string[]
reference: submissions/accepted/reference.c
generator: generators/generate.c
cases:
  secret/01-two-sorted: sorted 2 1
  secret/02-two-reversed: reversed 2 2
  secret/03-every-deck: decks 5 3
  secret/04-every-suit: suits 4 4
  secret/05-every-value: values 13 5
  secret/06-fifty-sorted: sorted 50 6
  secret/07-fifty-reversed: reversed 50 7
  secret/08-two-to-four: block 50 0
  secret/09-four-to-six: block 50 1
  secret/10-six-to-nine: block 50 2
  secret/11-nine-to-jack: block 50 3
  secret/12-jack-to-ace: block 50 4
  secret/13-queen-to-ace: block 50 5
  secret/14-random-small: random 7 14
  secret/15-random-odd: random 49 15
  secret/16-random-full: random 50 16
