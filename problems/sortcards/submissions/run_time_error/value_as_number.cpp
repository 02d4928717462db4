// Mistake: reads every value with std::stoi, which throws on J, Q, K and A.

#include <iostream>
#include <set>
#include <string>
#include <tuple>

int main()
{
    const std::string suits = "DCHS";
    std::set<std::tuple<int, std::size_t, int>> cards;
    int n;
    std::cin >> n;
    for (int i = 0; i < n; i++) {
        std::string value;
        char suit;
        int deck;
        std::cin >> value >> suit >> deck;
        cards.emplace(std::stoi(value), suits.find(suit), deck);
    }
    for (const auto &[value, suit, deck] : cards) {
        std::cout << value << ' ' << suits[suit] << ' ' << deck << '\n';
    }
}
