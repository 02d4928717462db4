/* The same idea as most: a struct, a comparison and qsort. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct card {
    char face[4];
    char suit[2];
    int deck;
    int weight;
};

int by_weight(const void *p, const void *q)
{
    return ((struct card *)p)->weight - ((struct card *)q)->weight;
}

int main(void)
{
    int n;
    if (scanf("%d", &n) != 1)
        return 1;
    struct card *hand = malloc(n * sizeof(struct card));
    for (int i = 0; i < n; i++) {
        struct card *c = &hand[i];
        scanf("%s %s %d", c->face, c->suit, &c->deck);
        int face = strcspn("234567891JQKA", (char[]){c->face[0], 0});
        c->weight = face * 20 + strcspn("DCHS", c->suit) * 5 + c->deck;
    }
    qsort(hand, n, sizeof(struct card), by_weight);
    for (int i = 0; i < n; i++) {
        printf("%s %s %d\n", hand[i].face, hand[i].suit, hand[i].deck);
    }
    free(hand);
    return 0;
}
