// Sorts the cards by a tuple of value, suit and deck.

#include <algorithm>
#include <cstddef>
#include <iostream>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

struct Card {
    std::string value;
    char suit = 0;
    int deck = 0;
};

static auto key(const Card &card)
{
    constexpr std::string_view values = "2345678910JQKA";
    constexpr std::string_view suits = "DCHS";
    return std::make_tuple(values.find(card.value), suits.find(card.suit), card.deck);
}

int main()
{
    std::size_t count = 0;
    std::cin >> count;
    std::vector<Card> cards(count);
    for (Card &card : cards) {
        std::cin >> card.value >> card.suit >> card.deck;
    }
    std::sort(cards.begin(), cards.end(),
              [](const Card &a, const Card &b) { return key(a) < key(b); });
    for (const Card &card : cards) {
        std::cout << card.value << ' ' << card.suit << ' ' << card.deck << '\n';
    }
}
