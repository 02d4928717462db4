accepted/reference.c:
  model_solution: true
  score: 100
wrong_answer/interleaves_halves.c:
  score: 0
wrong_answer/short_positions.c:
  score: 60
wrong_answer/sorts_as_text.py:
  score: 0
time_limit_exceeded/*:
  score: 60
  secret/1-small:
    permitted: [AC]
run_time_error/SmallArray.java:
  score: 60
run_time_error/empty_queue.py:
  score: 0
