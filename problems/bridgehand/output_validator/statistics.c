/*
 * Three tests of a shuffle, and the share of the false alarms that each may cause:
 *
 *   repeats      too few different hands, or one hand too often        1e-8
 *   chi-square   the 52 cards' counts stray too far from a quarter     3.2e-7
 *   top cards    the cards on top of the new deck are dealt too often  4.9e-7
 *
 * A correct program with a short seed, such as a process id, now and then gets the same seed twice
 * and repeats a hand. Repeats would widen the spread of the counts, so the last two tests count
 * each different hand once.
 */

#include "statistics.h"

#include <stdlib.h>

/* Fewer runs than this can all get the same 15-bit seed by chance. */
enum {
    MIN_RUNS_FOR_REPEATS = 3
};

/* A short seed has only so many hands to give, so more runs do not raise the demand for ever. */
enum {
    ENOUGH_DIFFERENT_HANDS = 500
};

static const double chi_square_limit = 118;

/* A hand's top-card score has this mean and variance; see top_score. */
static const double top_mean = 22.75;
static const double top_variance = 126.13;

/*
 * The total score may pass its mean by this many standard deviations, and then by a fixed number of
 * points, which makes up for the skew of its distribution when there are few hands.
 */
static const double top_limit_deviations = 5.55;
static const double top_limit_points = 15;

static int compare_hands(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void tally_init(struct tally *tally, uint64_t *hands, int runs)
{
    *tally = (struct tally){.runs = runs};
    qsort(hands, (size_t)runs, sizeof hands[0], compare_hands);

    int copies = 0;
    for (int i = 0; i < runs; i++) {
        copies = i > 0 && hands[i] == hands[i - 1] ? copies + 1 : 1;
        if (copies > tally->commonest_hand_runs) {
            tally->commonest_hand_runs = copies;
        }
        if (copies == 1) {
            tally->different_hands++;
            for (int card = 0; card < DECK_SIZE; card++) {
                tally->hands_with[card] += (int)((hands[i] >> card) & 1);
            }
        }
    }
}

bool hands_vary(const struct tally *tally, struct message *message)
{
    int runs = tally->runs;
    int different = tally->different_hands;
    if (runs < MIN_RUNS_FOR_REPEATS) {
        message_set(message, "%d runs are too few to tell whether the hands vary", runs);
        return true;
    }
    if (different == 1) {
        message_set(message, "all %d runs dealt the same hand; is the random generator seeded?",
                    runs);
        return false;
    }
    if (2 * different <= runs && different <= ENOUGH_DIFFERENT_HANDS) {
        message_set(message,
                    "only %d different hands in %d runs; is the random generator seeded once, "
                    "before the shuffle?",
                    different, runs);
        return false;
    }
    if (tally->commonest_hand_runs > 10 + runs / 100) {
        message_set(message, "the same hand was dealt in %d of %d runs", tally->commonest_hand_runs,
                    runs);
        return false;
    }
    message_set(message, "%d different hands in %d runs", different, runs);
    return true;
}

/*
 * Pearson's statistic assumes draws with replacement. A hand never holds a card twice, which
 * shrinks the variance by (52 - 13) / (52 - 1). Divided by that, it has 51 degrees of freedom
 * again.
 */
static double chi_square(const struct tally *tally)
{
    double expected = (double)tally->different_hands * HAND_SIZE / DECK_SIZE;
    double pearson = 0;
    for (int card = 0; card < DECK_SIZE; card++) {
        double difference = tally->hands_with[card] - expected;
        pearson += difference * difference / expected;
    }
    return pearson * (DECK_SIZE - 1) / (DECK_SIZE - HAND_SIZE);
}

/* One of the usual ways to fill the deck before shuffling it. */
struct layout {
    bool by_suit; /* Suit after suit, or else rank after rank. */
    int first_suit;
    int first_rank;
    int rank_step;
};

static int card_at(const struct layout *layout, int position)
{
    int suit_steps = layout->by_suit ? position / RANKS : position % SUITS;
    int rank_steps = layout->by_suit ? position % RANKS : position / SUITS;
    int suit = (layout->first_suit + suit_steps) % SUITS;
    int rank = (RANKS + layout->first_rank + layout->rank_step * rank_steps) % RANKS;
    return suit * RANKS + rank;
}

/* The new deck's top card is worth 13 points in a hand, the next 12, and so on down to 1. */
static double top_score(const struct tally *tally, const struct layout *layout)
{
    double score = 0;
    for (int position = 0; position < HAND_SIZE; position++) {
        score += (double)(HAND_SIZE - position) * tally->hands_with[card_at(layout, position)];
    }
    return score;
}

/*
 * A loop that runs from the last card to the first and swaps each with any position favours the top
 * cards, by a margin that falls along the first 13. Chi-square looks in all directions at once and
 * misses that about one time in six at 1,000 runs, so this test looks in just that direction, for
 * each of 32 layouts.
 */
static bool favours_top_cards(const struct tally *tally)
{
    enum {
        ACE = 0,
        KING = 1,
        TWO = RANKS - 1,
        DOWN = 1,
        UP = -1
    };
    static const struct {
        int first;
        int step;
    } rank_orders[] = {{ACE, DOWN}, {ACE, UP}, {KING, DOWN}, {TWO, UP}};

    int hands = tally->different_hands;
    double limit_squared = top_limit_deviations * top_limit_deviations * top_variance * hands;
    for (size_t order = 0; order < sizeof rank_orders / sizeof rank_orders[0]; order++) {
        for (int start = 0; start < 2 * SUITS; start++) {
            struct layout layout = {
                .by_suit = start < SUITS,
                .first_suit = start % SUITS,
                .first_rank = rank_orders[order].first,
                .rank_step = rank_orders[order].step,
            };
            double excess = top_score(tally, &layout) - top_mean * hands - top_limit_points;
            if (excess > 0 && excess * excess > limit_squared) {
                return true;
            }
        }
    }
    return false;
}

static void describe_bias(const struct tally *tally, struct message *message)
{
    const int *counts = tally->hands_with;
    int most = 0;
    int least = 0;
    for (int card = 1; card < DECK_SIZE; card++) {
        most = counts[card] > counts[most] ? card : most;
        least = counts[card] < counts[least] ? card : least;
    }
    message_set(message,
                "the shuffle is biased: %s is in %d of %d different hands and %s in %d, but every "
                "card should be in about %d",
                card_name(most).text, counts[most], tally->different_hands, card_name(least).text,
                counts[least], tally->different_hands / SUITS);
}

bool cards_are_even(const struct tally *tally, struct message *message)
{
    if (!hands_vary(tally, message)) {
        return false;
    }
    if (chi_square(tally) > chi_square_limit || favours_top_cards(tally)) {
        describe_bias(tally, message);
        return false;
    }
    message_set(message, "no bias found in %d runs", tally->runs);
    return true;
}
