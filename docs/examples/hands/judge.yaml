# The bridge-hand assignment as its source sets it. docs/guides/teacher.md explains it.
title: Bridge hand
base: bridgehand # Its 100 points are for hands that are valid, varied and evenly dealt.
languages: [c]

prelude: |
  #include <string.h>

  static const char *try_shuffle(void)
  {
      char *sorted[] = {"AS", "KS", "QS", "JS", "10S", "9S", "8S", "7S", "6S", "5S", "4S", "3S", "2S"};
      char *cards[13];
      memcpy(cards, sorted, sizeof cards);
      Shuffle((void *)cards, 13);
      for (int i = 0; i < 13; i++) {
          int copies = 0;
          for (int k = 0; k < 13; k++)
              copies += strcmp(cards[k], sorted[i]) == 0;
          if (copies != 1)
              return "a card is lost";
      }
      return memcmp(cards, sorted, sizeof cards) ? "shuffled" : "unchanged";
  }

tests:
  - name: Shuffle shuffles
    call: try_shuffle()
    returns: shuffled
    points: 10
    hint: The test calls void Shuffle(char *cards[], int count) on the 13 spades.

checks:
  - {name: has Shuffle, defines: [Shuffle], required: true}
  - {name: own sort, forbids: [qsort], points: 10}
  - {name: memory, memory: clean, points: 5}
