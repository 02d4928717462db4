"""One bug for each input. The tests find a bug's line by its comment."""
import fractions
import sys


def parse(word):
    return fractions.Fraction(word)  # parse


bug = input().split()[0]
if bug.startswith("forge"):
    sys.exit(f'Traceback (most recent call last):\n  File "bugs.py", line 1\n{bug}: {bug}')
parse(bug)  # caller
