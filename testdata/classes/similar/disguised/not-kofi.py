"""Sorts the cards."""
import os, sys

FACES = '2 3 4 5 6 7 8 9 10 J Q K A'.split()

def arrange(xs):
  """Divide and conquer."""
  if len(xs) < 2: return xs
  half = len(xs) // 2  # rounded down
  return combine(
    arrange(xs[:half]),
    arrange(xs[half:]),
  )

def combine(p, q):
  out = []
  while p and q:
    pick = p if worth(p[0]) <= worth(q[0]) else q; out.append(pick.pop(0))
  return out + p + q

def worth(x):
  a, b, c = x.split()
  return FACES.index(a), 'DCHS'.index(b), int(c)

rows = sys.stdin.read().splitlines()
print('\n'.join(arrange(rows[1:int(rows[0]) + 1])))
