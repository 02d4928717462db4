#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct card {
    char value[3];
    char suit;
    int deck;
};

static int rank(const struct card *card)
{
    const char *values = "234567891JQKA", *suits = "DCHS";
    int value = strchr(values, card->value[0]) - values;
    int suit = strchr(suits, card->suit) - suits;
    return (value * 4 + suit) * 5 + card->deck;
}

static int compare(const void *a, const void *b)
{
    return rank(a) - rank(b);
}

int main(void)
{
    struct card cards[50];
    int n
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        scanf("%2s %c %d", cards[i].value, &cards[i].suit, &cards[i].deck);
    qsort(cards, n, sizeof cards[0], compare);
    for (int i = 0; i < n; i++)
        printf("%s %c %d\n", cards[i].value, cards[i].suit, cards[i].deck);
    return 0;
}
