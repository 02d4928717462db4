#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    const string order = "234567891JQKA", suits = "DCHS";
    vector<tuple<size_t, size_t, int, string>> v;
    for (int i = 0; i < n; i++) {
        string a;
        char b;
        int d;
        cin >> a >> b >> d;
        v.emplace_back(order.find(a[0]), suits.find(b), d, a);
    }
    sort(v.begin(), v.end());
    for (auto &[r, s, d, text] : v)
        cout << text << ' ' << suits[s] << ' ' << d << '\n';
}
