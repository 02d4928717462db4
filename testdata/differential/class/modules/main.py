"""Needs a module, a data file and a time zone."""
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

from places import chosen

print(datetime.fromtimestamp(len(sys.stdin.buffer.read()), ZoneInfo(chosen())))
