// Plays the deal backwards on a deque, from the largest card down.

#include <bits/stdc++.h>

using namespace std;

int main()
{
    ios::sync_with_stdio(false);
    size_t count = 0;
    cin >> count;
    vector<int> cards(count);
    for (int &card : cards) {
        cin >> card;
    }
    sort(cards.rbegin(), cards.rend());

    deque<int> deck;
    for (const int card : cards) {
        if (!deck.empty()) {
            deck.push_front(deck.back());
            deck.pop_back();
        }
        deck.push_front(card);
    }

    for (size_t i = 0; i < count; i++) {
        cout << deck[i] << (i + 1 < count ? ' ' : '\n');
    }
}
