#include <iostream>
#include <map>
#include <set>
#include <string>

class Card {
public:
    friend std::istream &operator>>(std::istream &in, Card &card)
    {
        return in >> card.value >> card.suit >> card.deck;
    }

    void print() const
    {
        std::cout << value << " " << suit << " " << deck << std::endl;
    }

    bool operator<(const Card &other) const
    {
        if (height() != other.height())
            return height() < other.height();
        if (suit != other.suit)
            return std::string("DCHS").find(suit) < std::string("DCHS").find(other.suit);
        return deck < other.deck;
    }

private:
    int height() const
    {
        static const std::map<std::string, int> court = {{"J", 11}, {"Q", 12}, {"K", 13}, {"A", 14}};
        auto found = court.find(value);
        return found == court.end() ? std::stoi(value) : found->second;
    }

    std::string value;
    char suit;
    int deck;
};

int main()
{
    std::set<Card> hand;
    int count;
    std::cin >> count;
    for (Card card; count > 0 && std::cin >> card; --count)
        hand.insert(card);
    for (const Card &card : hand)
        card.print();
}
