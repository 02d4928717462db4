/* The inputs of one search with their answers, kept for searches that repeat it with other
 * programs. Those then cost one run for each input, not three. */
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "model/problem.h"

/* A zeroed store is empty. */
struct input_store {
    size_t bytes;
    ARRAY(struct stored_input {
        const struct test_case *model;
        struct buffer input;
        struct buffer answer;
        bool present;
        bool validated;
    }) items; /* by number */
};

void input_store_release(struct input_store *store);

/* Null if input NUMBER is not in the store. */
const struct stored_input *input_store_find(const struct input_store *store, size_t number);

/* Takes INPUT and ANSWER, if there is room. */
void input_store_offer(struct input_store *store, size_t number, const struct test_case *model,
                       struct buffer *input, struct buffer *answer, bool validated);
