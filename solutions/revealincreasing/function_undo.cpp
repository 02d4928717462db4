// A method in place of a program: the judge supplies main and the includes.

class Solution
{
  public:
    vector<int> deckRevealedIncreasing(vector<int> &deck)
    {
        // Undoes the deal, from the last card revealed to the first.
        deque<int> stacked;
        sort(deck.rbegin(), deck.rend());
        for (int card : deck) {
            if (!stacked.empty()) {
                stacked.push_front(stacked.back());
                stacked.pop_back();
            }
            stacked.push_front(card);
        }
        return {stacked.begin(), stacked.end()};
    }
};
