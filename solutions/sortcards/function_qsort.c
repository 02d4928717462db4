/* A function in place of a program: the judge supplies main. */
#include <stdlib.h>
#include <string.h>

static int rank_of(const char *card)
{
    static const char values[] = "234567891JQKA"; /* the 1 is that of 10 */
    static const char suits[] = "DCHS";
    const char *rest = strchr(card, ' ');
    int value = (int)(strchr(values, card[0]) - values);
    int suit = (int)(strchr(suits, rest[1]) - suits);
    return (value * 4 + suit) * 5 + (rest[3] - '1');
}

static int by_rank(const void *a, const void *b)
{
    return rank_of(*(char *const *)a) - rank_of(*(char *const *)b);
}

char **sort(char **cards, int cardsSize, int *returnSize)
{
    qsort(cards, (size_t)cardsSize, sizeof *cards, by_rank);
    *returnSize = cardsSize;
    return cards;
}
