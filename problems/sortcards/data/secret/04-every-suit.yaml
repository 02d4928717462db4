description: Four cards that differ only in suit.
hint: The suits go D, C, H, S, which is not alphabetical.
