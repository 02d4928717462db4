"""An interactive validator. The input file names its behaviour."""
import os
import sys
import time

behaviour = open(sys.argv[1]).read().strip()


def leave(code, message=""):
    with open(sys.argv[3] + "judgemessage.txt", "w") as feedback:
        feedback.write(message)
    os._exit(code)


def say(text):
    os.write(1, f"{text}\n".encode())


def expect_double(number):
    reply = sys.stdin.readline().strip()
    if reply != str(2 * number):
        leave(43, f"expected {2 * number}, got '{reply}'")


if behaviour == "think":
    time.sleep(3)
if behaviour == "crash":
    raise RuntimeError("the validator is broken")
if behaviour == "flood":
    say("1\n" * 200000)
    leave(42)
if behaviour == "close":
    say(21)
    os.close(1)
    expect_double(21)
    leave(42)
if behaviour == "drain":
    say(21)
    leave(42 if sys.stdin.read() == "42\n" else 43)

for number in range(1, 5001 if behaviour == "many" else 4):
    say(number)
    expect_double(number)
say(0)
leave(42)
