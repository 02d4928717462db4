/* Gives each card a numeric key and inserts it into place as it is read. */

#include <stdio.h>
#include <string.h>

enum {
    MAX_CARDS = 50,
    SUITS = 4,
    DECKS = 5
};

struct card {
    char text[sizeof "10 D 1"];
    int key;
};

static int card_key(const char *text)
{
    static const char values[] = "234567891JQKA"; /* "1" is the start of "10". */
    static const char suits[] = "DCHS";
    size_t length = strlen(text);
    int value = (int)(strchr(values, text[0]) - values);
    int suit = (int)(strchr(suits, text[length - 3]) - suits);
    int deck = text[length - 1] - '1';
    return (value * SUITS + suit) * DECKS + deck;
}

int main(void)
{
    struct card cards[MAX_CARDS];
    int count = 0;
    /* NOLINTNEXTLINE(cert-err34-c): the statement bounds the number. */
    if (scanf("%d", &count) != 1) {
        return 1;
    }
    for (int i = 0; i < count; i++) {
        struct card card;
        if (scanf(" %6[^\n]", card.text) != 1) {
            return 1;
        }
        card.key = card_key(card.text);
        int place = i;
        for (; place > 0 && cards[place - 1].key > card.key; place--) {
            cards[place] = cards[place - 1];
        }
        cards[place] = card;
    }
    for (int i = 0; i < count; i++) {
        puts(cards[i].text);
    }
    return 0;
}
