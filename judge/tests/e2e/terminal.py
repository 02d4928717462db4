"""Runs a command on a pseudo-terminal, copies what it shows to stdout, and exits as it did.

Usage: terminal.py COLUMNS COMMAND...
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

shown = b""
try:
    while chunk := os.read(screen, 65536):
        shown += chunk
except OSError as error:
    if error.errno != errno.EIO:  # how Linux says that the other side has closed
        raise
sys.stdout.buffer.write(shown.replace(b"\r\n", b"\n"))
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
