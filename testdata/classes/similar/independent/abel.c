#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char value[3];
    char suit;
    int deck;
} Card;

static int value_rank(const char *value)
{
    if (strcmp(value, "J") == 0) return 11;
    if (strcmp(value, "Q") == 0) return 12;
    if (strcmp(value, "K") == 0) return 13;
    if (strcmp(value, "A") == 0) return 14;
    return atoi(value);
}

static int suit_rank(char suit)
{
    const char *order = "DCHS";
    return (int)(strchr(order, suit) - order);
}

static int compare(const void *left, const void *right)
{
    const Card *a = left, *b = right;
    int difference = value_rank(a->value) - value_rank(b->value);
    if (difference == 0)
        difference = suit_rank(a->suit) - suit_rank(b->suit);
    return difference ? difference : a->deck - b->deck;
}

int main(void)
{
    Card cards[50];
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        scanf("%2s %c %d", cards[i].value, &cards[i].suit, &cards[i].deck);
    qsort(cards, n, sizeof cards[0], compare);
    for (int i = 0; i < n; i++)
        printf("%s %c %d\n", cards[i].value, cards[i].suit, cards[i].deck);
    return 0;
}
