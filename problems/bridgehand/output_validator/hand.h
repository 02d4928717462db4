/* Cards, and the check of what a single run printed. */

#ifndef HAND_H
#define HAND_H

#include "message.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/*
 * A card is suit * RANKS + rank, each counted from the highest: 0 is "AS" and 51 is "2C". A hand is
 * a uint64_t with one bit set for each of its cards.
 */
enum {
    RANKS = 13,
    SUITS = 4,
    DECK_SIZE = RANKS * SUITS,
    HAND_SIZE = 13
};

struct card_name {
    char text[sizeof "10S"];
};

struct card_name card_name(int card);

/* One run's output: the next `remaining_bytes` of `file`, or fewer if the file ends first. */
struct output {
    FILE *file;
    uint64_t remaining_bytes;
};

/*
 * Reads an output, which may hold any bytes, in constant memory. If it is a valid hand, consumes
 * all of it, sets `hand` and returns true. Otherwise stops at the first fault and explains it in
 * printable ASCII.
 */
bool hand_read(struct output *output, uint64_t *hand, struct message *fault);

#endif
