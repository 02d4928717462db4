/* Shuffles a deck of strings, deals 13 cards, and prints them after a selection sort. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    RANKS = 13,
    SUITS = 4,
    DECK_SIZE = RANKS * SUITS,
    HAND_SIZE = 13
};

static const char *const ranks[RANKS] = {"A", "K", "Q", "J", "10", "9", "8",
                                         "7", "6", "5", "4", "3",  "2"};
static const char suits[] = "SHDC";

static void swap(const char **array, int i, int j)
{
    const char *element = array[i];
    array[i] = array[j];
    array[j] = element;
}

/* Each position takes one of the elements not yet placed, its own included, with equal chances. */
static void Shuffle(const char **array, int length)
{
    for (int i = 0; i < length - 1; i++) {
        /* NOLINTNEXTLINE(cert-msc30-c,cert-msc50-cpp): a card game needs no secrecy. */
        swap(array, i, i + rand() % (length - i));
    }
}

/* Where a card belongs in a sorted deck: 0 for "AS", 51 for "2C". */
static int sorted_position(const char *card)
{
    int suit = (int)(strchr(suits, card[strlen(card) - 1]) - suits);
    int rank = 0;
    while (rank < RANKS - 1 && ranks[rank][0] != card[0]) {
        rank++;
    }
    return suit * RANKS + rank;
}

/* The same walk as Shuffle, but each position takes the card that belongs first. */
static void sort_cards(const char **cards, int length)
{
    for (int i = 0; i < length - 1; i++) {
        int first = i;
        for (int j = i + 1; j < length; j++) {
            if (sorted_position(cards[j]) < sorted_position(cards[first])) {
                first = j;
            }
        }
        swap(cards, i, first);
    }
}

int main(void)
{
    char names[DECK_SIZE][sizeof "10S"];
    const char *deck[DECK_SIZE];
    for (int i = 0; i < DECK_SIZE; i++) {
        snprintf(names[i], sizeof names[i], "%s%c", ranks[i % RANKS], suits[i / RANKS]);
        deck[i] = names[i];
    }

    /* NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): the seed only has to differ between runs. */
    srand((unsigned)time(NULL));
    Shuffle(deck, DECK_SIZE);

    const char *hand[HAND_SIZE];
    for (int i = 0; i < HAND_SIZE; i++) {
        hand[i] = deck[i];
    }
    sort_cards(hand, HAND_SIZE);

    printf("Hand:");
    for (int i = 0; i < HAND_SIZE; i++) {
        printf(" %s", hand[i]);
    }
    printf("\n");
    return EXIT_SUCCESS;
}
