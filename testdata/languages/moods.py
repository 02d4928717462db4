"""Does what its input says: answers from a thread, crashes, fills the memory or recurses."""

import threading


def recurse():
    return recurse() + 1


mood = input()
if mood == "right":
    threading.Thread(target=print, args=[mood]).start()
elif mood == "crash":
    raise ValueError(mood)
elif mood == "fill":
    print(len([bytes([1 + i % 9]) * 2**20 for i in range(512)]))
else:
    recurse()
