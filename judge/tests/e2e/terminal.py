"""Runs a command on a pseudo-terminal, copies what it shows to stdout, and exits as it did.

Usage: terminal.py COLUMNS COMMAND...

Each line of $TYPING is "PROMPT|KEYS". Once PROMPT has been shown, the KEYS are typed. They may have
Python's escapes.
"""
import errno
import os
import pty
import struct
import sys
from fcntl import ioctl
from termios import TIOCSWINSZ

child, screen = pty.fork()
if child == 0:
    ioctl(0, TIOCSWINSZ, struct.pack("4H", 24, int(sys.argv[1]), 0, 0))
    os.execvp(sys.argv[2], sys.argv[2:])

steps = [line.encode().split(b"|", 1) for line in os.environ.get("TYPING", "").splitlines()]
shown = b""
answered = 0
try:
    while chunk := os.read(screen, 65536):
        shown += chunk
        if steps and steps[0][0] in shown[answered:]:
            answered = len(shown)
            os.write(screen, steps.pop(0)[1].decode("unicode_escape").encode("latin-1"))
except OSError as error:
    if error.errno != errno.EIO:  # how Linux says that the other side has closed
        raise
sys.stdout.buffer.write(shown.replace(b"\r\n", b"\n"))
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
