# One bug for each input. The tests find a bug's line by its comment.
import sys


def count(limit):
    return sum(1 for _ in range(limit))


bug = input().split()[0]
while bug == "outer":  # outer
    for step in range(1000):
        count(4)
    step = 0
while bug == "flood":  # flood
    print("on and on and on and on and on")
while bug == "eof":  # eof
    if sys.stdin.readline() == ".\n":
        break
print("ri", end="")
print("te")  # print
