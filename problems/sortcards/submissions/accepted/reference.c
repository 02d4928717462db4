/* Sorts the cards by value, then suit, then deck. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_CARDS = 50
};

/* Lowest first. The first character tells the values apart, so "1" stands for 10. */
static const char value_order[] = "234567891JQKA";
static const char suit_order[] = "DCHS";

struct card {
    char value[sizeof "10"];
    char suit;
    char deck;
};

/* Negative, zero or positive as `a` stands before, with or after `b` in `order`. */
static int compare_in(const char *order, char a, char b)
{
    return (int)(strchr(order, a) - strchr(order, b));
}

static int compare_cards(const void *left, const void *right)
{
    const struct card *a = left;
    const struct card *b = right;
    if (a->value[0] != b->value[0]) {
        return compare_in(value_order, a->value[0], b->value[0]);
    }
    if (a->suit != b->suit) {
        return compare_in(suit_order, a->suit, b->suit);
    }
    return a->deck - b->deck;
}

int main(void)
{
    struct card cards[MAX_CARDS];
    size_t count = 0;
    /* NOLINTNEXTLINE(cert-err34-c): the statement bounds the number. */
    if (scanf("%zu", &count) != 1 || count > MAX_CARDS) {
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < count; i++) {
        if (scanf("%2s %c %c", cards[i].value, &cards[i].suit, &cards[i].deck) != 3) {
            return EXIT_FAILURE;
        }
    }

    qsort(cards, count, sizeof cards[0], compare_cards);

    for (size_t i = 0; i < count; i++) {
        printf("%s %c %c\n", cards[i].value, cards[i].suit, cards[i].deck);
    }
    return EXIT_SUCCESS;
}
