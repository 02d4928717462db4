#include <bits/stdc++.h>
using namespace std;

// One playing card.
struct PlayingCard {
  string f; char s; int d;
  int strength() const {
    map<string, int> pictures = {{"A", 14}, {"K", 13}, {"Q", 12}, {"J", 11}};
    auto it = pictures.find(f);
    return it == pictures.end() ? stoi(f) : it->second;
  }
  bool operator<(const PlayingCard &rhs) const {
    if (strength() != rhs.strength()) { return strength() < rhs.strength(); }
    if (s != rhs.s) { return string("DCHS").find(s) < string("DCHS").find(rhs.s); }
    return d < rhs.d;
  }
  void show() const { cout << f << ' ' << s << ' ' << d << endl; }
  friend istream &operator>>(istream &is, PlayingCard &p) { return is >> p.f >> p.s >> p.d; }
};

int main() {
  set<PlayingCard> pile;
  long long left;
  cin >> left;
  for (PlayingCard p; left > 0 && cin >> p; --left) { pile.insert(p); }
  for (const PlayingCard &p : pile) { p.show(); }
  return 0;
}
