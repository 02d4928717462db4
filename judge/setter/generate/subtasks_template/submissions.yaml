# `judge verify` checks the score of each submission that has one here.
wrong_answer/overflows.c:
  score: 30
