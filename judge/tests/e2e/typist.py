"""Types each line and a tab into a real bash, and prints the words of what the line has become.

Usage: typist.py COMPLETION_SCRIPT LINE...
"""
import os
import pty
import sys

START_OF_LINE = "\x01"

child, keyboard = pty.fork()
if child == 0:
    os.environ.update(TERM="dumb", INPUTRC="/dev/null", HISTFILE="/dev/null", SCRIPT=sys.argv[1])
    os.execvp("bash", ["bash", "--norc", "--noprofile"])

keys = 'source "$SCRIPT"; show() { local IFS="|"; echo "$*"; } >>.typed\n'
keys += "".join(f"{line}\t{START_OF_LINE}show \n" for line in sys.argv[2:])
os.write(keyboard, f"{keys}exit\n".encode())
try:
    while os.read(keyboard, 65536):
        pass
except OSError:  # how Linux says that the other side has closed
    pass
os.waitpid(child, 0)
with open(".typed", encoding="utf-8") as typed:
    print(typed.read(), end="")
