accepted/reference.c:
  model_solution: true
wrong_answer/overlapping_key.c:
  sample:
    permitted: [AC]
time_limit_exceeded/tries_every_order.py:
  sample:
    permitted: [AC]
