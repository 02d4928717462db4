description: Fifty consecutive cards, shuffled. Cases 08 to 13 hold every pair of neighbours.
hint: The deck matters only when both value and suit are equal.
