"""A multi-pass validator: each output is the next input, until the answer is reached."""
import sys

given = int(open(sys.argv[1]).read())
goal = int(open(sys.argv[2]).read())
if "interactive" in sys.argv[4:]:
    print(given, flush=True)
output = int(sys.stdin.readline())
with open(sys.argv[3] + "judgemessage.txt", "a") as log:
    log.write(f"{given} gave {output}\n")
if output != 2 * given:
    sys.exit(43)
if output < goal:
    with open(sys.argv[3] + "nextpass.in", "w") as following:
        following.write(f"{output}\n")
sys.exit(42)
