/* Finds the few works that are worth comparing with each, in about linear time. */
#pragma once

#include "classroom/similarity/overlap.h"

enum {
    MOST_NEIGHBOURS = 20 /* of each work */
};

struct neighbour_pair {
    uint32_t a; /* among the profiles; B is the later, or the earlier class's */
    uint32_t b;
    struct overlap overlap;
};

/* A zeroed list is empty. */
struct neighbours {
    ARRAY(struct neighbour_pair) pairs; /* each once */
};

/* Every pair shares some code. None is of partners, or of two from earlier classes. */
void neighbours_init(struct neighbours *neighbours,
                     const struct fingerprint_index *fingerprint_index);
void neighbours_release(struct neighbours *neighbours);
