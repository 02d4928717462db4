"""An output validator for repeated runs: in each column, no two runs may print the same word."""

import sys

feedback = sys.argv[3]
with open(feedback + "/runs.txt") as file:
    runs = int(file.readline())
    rows = []
    for _ in range(runs):
        rows.append(file.read(int(file.readline())).split())
        file.readline()

if all(rows) and all(len(set(column)) == runs for column in zip(*rows)):
    sys.exit(42)
with open(feedback + "/judgemessage.txt", "w") as file:
    file.write("two runs agree")
sys.exit(43)
