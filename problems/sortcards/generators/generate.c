/*
 * Prints one input for Sort Cards: generate MODE SIZE SEED
 *
 * A card is its index among all 260 in sorted order, so cards that tie on value, or on value and
 * suit, are neighbours.
 */

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    VALUES = 13,
    SUITS = 4,
    DECKS = 5,
    CARDS_PER_VALUE = SUITS * DECKS,
    ALL_CARDS = VALUES * CARDS_PER_VALUE,
    MIN_SIZE = 2,
    MAX_SIZE = 50,
    EXIT_USAGE = 2,
};

/* SplitMix64. Unlike rand(), it gives the same sequence on every platform. */
static uint64_t random_next(uint64_t *state)
{
    *state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = *state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static int random_below(uint64_t *state, int bound)
{
    return (int)(random_next(state) % (uint64_t)bound);
}

/* Moves a random choice of `count` of the `total` items to the front, in random order. */
static void draw(int *items, int total, int count, uint64_t *state)
{
    for (int i = 0; i < count; i++) {
        int other = i + random_below(state, total - i);
        int item = items[other];
        items[other] = items[i];
        items[i] = item;
    }
}

static int compare_ascending(const void *left, const void *right)
{
    int a = *(const int *)left;
    int b = *(const int *)right;
    return (a > b) - (a < b);
}

static int compare_descending(const void *left, const void *right)
{
    return -compare_ascending(left, right);
}

/* Each mode is given all the cards in order, and moves `size` of them to the front. */

static void pick_random(int *cards, int size, uint64_t *state)
{
    draw(cards, ALL_CARDS, size, state);
}

static void pick_sorted(int *cards, int size, uint64_t *state)
{
    pick_random(cards, size, state);
    qsort(cards, (size_t)size, sizeof cards[0], compare_ascending);
}

static void pick_reversed(int *cards, int size, uint64_t *state)
{
    pick_random(cards, size, state);
    qsort(cards, (size_t)size, sizeof cards[0], compare_descending);
}

/* Shuffles `size` cards that lie `step` apart, beginning with `first`. */
static void pick_series(int *cards, int size, int first, int step, uint64_t *state)
{
    for (int i = 0; i < size; i++) {
        cards[i] = first + i * step;
    }
    draw(cards, size, size, state);
}

/* Cards that differ only in value. */
static void pick_values(int *cards, int size, uint64_t *state)
{
    pick_series(cards, size, random_below(state, CARDS_PER_VALUE), CARDS_PER_VALUE, state);
}

/* Cards that differ only in suit. */
static void pick_suits(int *cards, int size, uint64_t *state)
{
    int value = random_below(state, VALUES);
    int deck = random_below(state, DECKS);
    pick_series(cards, size, value * CARDS_PER_VALUE + deck, DECKS, state);
}

/* Cards that differ only in deck. */
static void pick_decks(int *cards, int size, uint64_t *state)
{
    pick_series(cards, size, random_below(state, VALUES * SUITS) * DECKS, 1, state);
}

/*
 * Consecutive cards. Seeds 0, 1, 2 and so on give blocks that overlap by one card, so a few cases
 * hold every pair of neighbours, and only the right order of all 260 cards passes them all.
 */
static void pick_block(int *cards, int size, uint64_t *state)
{
    int step = size - 1;
    int blocks = (ALL_CARDS - 1 + step - 1) / step;
    int first = (int)(*state % (uint64_t)blocks) * step;
    if (first > ALL_CARDS - size) {
        first = ALL_CARDS - size;
    }
    pick_series(cards, size, first, 1, state);
}

static const struct mode {
    const char *name;
    int max_size;
    void (*pick)(int *cards, int size, uint64_t *state);
} modes[] = {
    {"random", MAX_SIZE, pick_random},     {"sorted", MAX_SIZE, pick_sorted},
    {"reversed", MAX_SIZE, pick_reversed}, {"values", VALUES, pick_values},
    {"suits", SUITS, pick_suits},          {"decks", DECKS, pick_decks},
    {"block", MAX_SIZE, pick_block},
};

static const struct mode *find_mode(const char *name)
{
    for (size_t i = 0; i < sizeof modes / sizeof modes[0]; i++) {
        if (strcmp(modes[i].name, name) == 0) {
            return &modes[i];
        }
    }
    return NULL;
}

static bool parse_number(const char *text, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && *end == '\0' && errno == 0;
}

static void print_card(int card)
{
    static const char *const values[VALUES] = {"2", "3",  "4", "5", "6", "7", "8",
                                               "9", "10", "J", "Q", "K", "A"};
    static const char suits[] = "DCHS";
    printf("%s %c %d\n", values[card / CARDS_PER_VALUE], suits[card / DECKS % SUITS],
           card % DECKS + 1);
}

int main(int argc, char **argv)
{
    const struct mode *mode = argc == 4 ? find_mode(argv[1]) : NULL;
    uint64_t size = 0;
    uint64_t state = 0;
    if (mode == NULL || !parse_number(argv[2], &size) || !parse_number(argv[3], &state)) {
        fputs("usage: generate random|sorted|reversed|values|suits|decks|block SIZE SEED\n",
              stderr);
        return EXIT_USAGE;
    }
    if (size < MIN_SIZE || size > (uint64_t)mode->max_size) {
        fprintf(stderr, "generate: %s takes a SIZE from %d to %d\n", mode->name, MIN_SIZE,
                mode->max_size);
        return EXIT_USAGE;
    }

    int cards[ALL_CARDS];
    for (int i = 0; i < ALL_CARDS; i++) {
        cards[i] = i;
    }
    int count = (int)size;
    mode->pick(cards, count, &state);

    printf("%d\n", count);
    for (int i = 0; i < count; i++) {
        print_card(cards[i]);
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
