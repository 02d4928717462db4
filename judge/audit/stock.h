/* The inputs of one search with their answers, kept for searches that repeat it with other
 * programs. Those then cost one run for each input, not three. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"
#include "base/buffer.h"

/* A zeroed stock is empty. */
struct stock {
    uint64_t seed;
    size_t searches; /* in a row that had this seed */
    size_t bytes;
    ARRAY(struct stock_item {
        struct buffer input;
        struct buffer answer;
        bool present;
        bool validated;
    }) items; /* by number */
};

void stock_release(struct stock *stock);

/* Begins a search. A stock that another seed left is dropped. */
void stock_open(struct stock *stock, uint64_t seed);

/* Null if input NUMBER is not in stock. */
const struct stock_item *stock_find(const struct stock *stock, size_t number);

/* Takes INPUT and ANSWER, if there is room and the search has been seen to be repeated. */
void stock_offer(struct stock *stock, size_t number, struct buffer *input, struct buffer *answer,
                 bool validated);
