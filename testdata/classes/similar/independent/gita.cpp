#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Card { string value; string suit; int deck; };

int position(const vector<string> &list, const string &item) {
    return find(list.begin(), list.end(), item) - list.begin();
}

int main() {
    vector<string> values = {"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"};
    vector<string> suits = {"D", "C", "H", "S"};
    int n;
    cin >> n;
    vector<Card> cards(n);
    for (int i = 0; i < n; i++) {
        cin >> cards[i].value >> cards[i].suit >> cards[i].deck;
    }
    sort(cards.begin(), cards.end(), [&](const Card &a, const Card &b) {
        if (a.value != b.value) return position(values, a.value) < position(values, b.value);
        if (a.suit != b.suit) return position(suits, a.suit) < position(suits, b.suit);
        return a.deck < b.deck;
    });
    for (int i = 0; i < n; i++) {
        cout << cards[i].value << " " << cards[i].suit << " " << cards[i].deck << endl;
    }
    return 0;
}
