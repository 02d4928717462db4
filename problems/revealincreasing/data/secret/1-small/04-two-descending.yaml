description: Two cards, the larger first.
hint: The input is not sorted.
