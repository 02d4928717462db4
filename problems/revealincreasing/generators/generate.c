/* Prints one input for Reveal Cards in Increasing Order: generate MODE SIZE SEED */

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SIZE = 200000,
    MAX_NUMBER = 1000000,
    EXIT_USAGE = 2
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

/*
 * Fills `cards` with distinct numbers from `low` to `high`. Drawing again after a repeat keeps a
 * small input cheap, and at most a fifth of the range is ever taken.
 */
static void pick_between(int *cards, int size, int low, int high, uint64_t *state)
{
    static bool taken[MAX_NUMBER + 1];
    int picked = 0;
    while (picked < size) {
        int number = low + random_below(state, high - low + 1);
        if (!taken[number]) {
            taken[number] = true;
            cards[picked++] = number;
        }
    }
}

static void pick_random(int *cards, int size, uint64_t *state)
{
    pick_between(cards, size, 1, MAX_NUMBER, state);
}

static void pick_ascending(int *cards, int size, uint64_t *state)
{
    pick_random(cards, size, state);
    qsort(cards, (size_t)size, sizeof cards[0], compare_ascending);
}

static void pick_descending(int *cards, int size, uint64_t *state)
{
    pick_random(cards, size, state);
    qsort(cards, (size_t)size, sizeof cards[0], compare_descending);
}

static void pick_consecutive(int *cards, int size, int first, uint64_t *state)
{
    for (int i = 0; i < size; i++) {
        cards[i] = first + i;
    }
    draw(cards, size, size, state);
}

static void pick_lowest(int *cards, int size, uint64_t *state)
{
    pick_consecutive(cards, size, 1, state);
}

static void pick_highest(int *cards, int size, uint64_t *state)
{
    pick_consecutive(cards, size, MAX_NUMBER - size + 1, state);
}

/* Random numbers among which are the largest allowed and, if there is room, the smallest. */
static void pick_extremes(int *cards, int size, uint64_t *state)
{
    pick_between(cards, size, 2, MAX_NUMBER - 1, state);
    cards[size - 1] = 1;
    cards[0] = MAX_NUMBER;
    draw(cards, size, size, state);
}

static const struct mode {
    const char *name;
    void (*pick)(int *cards, int size, uint64_t *state);
} modes[] = {
    {"random", pick_random}, {"ascending", pick_ascending}, {"descending", pick_descending},
    {"lowest", pick_lowest}, {"highest", pick_highest},     {"extremes", pick_extremes},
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

int main(int argc, char **argv)
{
    const struct mode *mode = argc == 4 ? find_mode(argv[1]) : NULL;
    uint64_t size = 0;
    uint64_t state = 0;
    if (mode == NULL || !parse_number(argv[2], &size) || !parse_number(argv[3], &state)) {
        fputs("usage: generate random|ascending|descending|lowest|highest|extremes SIZE SEED\n",
              stderr);
        return EXIT_USAGE;
    }
    if (size < 1 || size > MAX_SIZE) {
        fprintf(stderr, "generate: %s takes a SIZE from 1 to %d\n", mode->name, MAX_SIZE);
        return EXIT_USAGE;
    }

    static int cards[MAX_SIZE];
    int count = (int)size;
    mode->pick(cards, count, &state);

    printf("%d\n", count);
    for (int i = 0; i < count; i++) {
        printf("%d%c", cards[i], i + 1 < count ? ' ' : '\n');
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
