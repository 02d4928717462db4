/* Sets of integers, such as the vertices of a graph: their ranks, and which have been joined. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

/* A zeroed set is empty. Push the values, and then settle it. */
struct labels {
    ARRAY(int64_t) values;
    size_t *parents;
};

void labels_release(struct labels *labels);

/* Sorts the values and drops repeats. Returns whether there were none. */
bool labels_settle(struct labels *labels);

/* How many of the values are less than VALUE. */
size_t labels_rank(const struct labels *labels, int64_t value);

/* The least of the values that VALUE, which is one of them, has been joined with. */
int64_t labels_leader(struct labels *labels, int64_t value);

/* Returns false if they were joined already. */
bool labels_join(struct labels *labels, int64_t a, int64_t b);
