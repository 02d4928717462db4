/*
 * Tests of many hands for signs of a bad shuffle. For any number of runs, all of them together
 * reject a correct shuffle with probability under one in a million.
 */

#ifndef STATISTICS_H
#define STATISTICS_H

#include "hand.h"
#include "message.h"

#include <stdbool.h>
#include <stdint.h>

struct tally {
    int runs;
    int different_hands;
    int commonest_hand_runs;
    int hands_with[DECK_SIZE]; /* For each card, how many of the different hands hold it. */
};

/* Counts the hands of `runs` runs, and leaves `hands` sorted. */
void tally_init(struct tally *tally, uint64_t *hands, int runs);

/* Both explain their answer in `message`, whichever it is. Hands that do not vary are not even. */
bool hands_vary(const struct tally *tally, struct message *message);
bool cards_are_even(const struct tally *tally, struct message *message);

#endif
