/* Deals the positions instead of the cards: the k-th position revealed gets the k-th lowest card.
 */

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_CARDS = 200000
};

static int cards[MAX_CARDS];
static int deck[MAX_CARDS];
static int queue[2 * MAX_CARDS];

static int compare(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

int main(void)
{
    int count = 0;
    /* NOLINTNEXTLINE(cert-err34-c): the statement bounds the number. */
    if (scanf("%d", &count) != 1) {
        return 1;
    }
    for (int i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(cert-err34-c): the statement bounds the number. */
        if (scanf("%d", &cards[i]) != 1) {
            return 1;
        }
        queue[i] = i;
    }
    qsort(cards, (size_t)count, sizeof cards[0], compare);

    int head = 0;
    int tail = count;
    for (int i = 0; i < count; i++) {
        deck[queue[head++]] = cards[i];
        if (head < tail) {
            queue[tail++] = queue[head++];
        }
    }

    for (int i = 0; i < count; i++) {
        printf("%d%c", deck[i], i + 1 < count ? ' ' : '\n');
    }
    return 0;
}
