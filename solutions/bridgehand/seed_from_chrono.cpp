// Shuffles with a Mersenne Twister seeded from std::chrono::system_clock.

#include <algorithm>
#include <chrono>
#include <iostream>
#include <random>
#include <string>
#include <vector>

static void Shuffle(std::vector<std::string> &array)
{
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    std::mt19937 generator(static_cast<std::mt19937::result_type>(now));
    std::shuffle(array.begin(), array.end(), generator);
}

int main()
{
    constexpr int hand_size = 13;
    std::vector<std::string> sorted_deck;
    for (const char suit : {'S', 'H', 'D', 'C'}) {
        for (const char *rank :
             {"A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"}) {
            sorted_deck.push_back(std::string(rank) + suit);
        }
    }

    std::vector<std::string> deck = sorted_deck;
    Shuffle(deck);
    const std::vector<std::string> hand(deck.begin(), deck.begin() + hand_size);

    std::cout << "Hand:";
    for (const std::string &card : sorted_deck) {
        if (std::find(hand.begin(), hand.end(), card) != hand.end()) {
            std::cout << ' ' << card;
        }
    }
    std::cout << '\n';
}
