"""An output validator that accepts any multiple of the answer.

Its arguments name a misbehaviour, or are FILE=TEXT pairs to write as feedback."""
import os
import sys
import time

answer = int(open(sys.argv[2]).read())
output = int(sys.stdin.read())
print("a remark on stderr", file=sys.stderr, flush=True)

for argument in sys.argv[4:]:
    name, _, text = argument.partition("=")
    if name == "exit":
        sys.exit(int(text))
    elif name == "abort":
        os.abort()
    elif name == "sleep":
        time.sleep(20)
    elif name == "spin":
        while time.process_time() < 20:
            pass
    elif name == "need":
        os.stat(text)
    else:
        with open(sys.argv[3] + name, "w") as feedback:
            feedback.write(text + "\n")
sys.exit(42 if output % answer == 0 else 43)
