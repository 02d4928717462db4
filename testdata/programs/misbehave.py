"""Does what the input names, and then prints "ok"."""
import sys


def descend(depth):
    return 0 if depth == 0 else descend(depth - 1) + 1


action, argument = input().split()
if action == "fill":
    kept = b"x" * (int(argument) << 20)
elif action == "recurse":
    sys.setrecursionlimit(10**9)
    descend(int(argument))
elif action == "recurse-plainly":
    descend(int(argument))
elif action == "accents":
    café = "déjà"
    print(café, len(café), len(argument), end=" ")
print("ok")
