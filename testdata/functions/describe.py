"""It has imports of its own, one of which must come first."""
from __future__ import division
import os

main = write = None  # names that a driver might want
Row = List[int]
print("debug")


class Solution:
    def describe(self, numbers: Row, big, ratio, flags, lines, ragged, grid, last):
        os.write(1, b"debug")
        assert pow(2, 3, 5) == gcd(6, 9) == bisect.bisect([1, 2, 3], 3) == heapq.nlargest(1, [3])[0]
        rest = (
            str(big),
            "exact" if ratio == 0.1 else "other",
            "".join("t" if flag is True else "f" for flag in flags),
            "".join("[%s]" % "".join("%d;" % number for number in row) for row in ragged),
            reduce(operator.add, chain(*grid), ""),
            last,
        )
        return [deque(map(str, numbers)), lines, [], rest]
