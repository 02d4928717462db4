accepted/reference.c:
  model_solution: true
  score: 100
  message: no bias found in
wrong_answer/copies_without_swap.c:
  score: 0
  message: is in the hand twice
wrong_answer/never_seeds.c:
  score: 50
  message: dealt the same hand
wrong_answer/reseeds_in_loop.c:
  score: 80
  message: the shuffle is biased
wrong_answer/swaps_with_any.c:
  score: 80
  message: the shuffle is biased
time_limit_exceeded/reseeds_until_new.c:
  score: 0
run_time_error/ten_has_two_digits.py:
  score: 0
