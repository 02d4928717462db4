/* Shuffles the deck from the bottom up, seeded from the process id. */

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    RANKS = 13,
    DECK_SIZE = 52,
    HAND_SIZE = 13
};

/* In the order of a sorted hand, so that comparing two cards is comparing their addresses. */
static char names[DECK_SIZE][sizeof "10S"];

static void Shuffle(const char **array, int length)
{
    for (int i = length - 1; i > 0; i--) {
        /* NOLINTNEXTLINE(cert-msc30-c,cert-msc50-cpp): a card game needs no secrecy. */
        int other = rand() % (i + 1);
        const char *element = array[i];
        array[i] = array[other];
        array[other] = element;
    }
}

static int compare(const void *left, const void *right)
{
    return (int)(*(const char *const *)left - *(const char *const *)right);
}

int main(void)
{
    static const char *const ranks[RANKS] = {"A", "K", "Q", "J", "10", "9", "8",
                                             "7", "6", "5", "4", "3",  "2"};
    const char *deck[DECK_SIZE];
    for (int i = 0; i < DECK_SIZE; i++) {
        snprintf(names[i], sizeof names[i], "%s%c", ranks[i % RANKS], "SHDC"[i / RANKS]);
        deck[i] = names[i];
    }

    srand((unsigned)getpid());
    Shuffle(deck, DECK_SIZE);
    qsort((void *)deck, HAND_SIZE, sizeof deck[0], compare);

    printf("Hand:");
    for (int i = 0; i < HAND_SIZE; i++) {
        printf(" %s", deck[i]);
    }
    printf("\n");
    return 0;
}
