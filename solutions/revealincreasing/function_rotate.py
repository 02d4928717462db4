# A method in place of a program: the judge supplies the input, the output and the imports.


class Solution:
    def deckRevealedIncreasing(self, deck: List[int]) -> List[int]:
        stacked = deque()
        for card in sorted(deck, reverse=True):
            stacked.rotate()
            stacked.appendleft(card)
        return list(stacked)
