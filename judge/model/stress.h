/* What stressing one submission gave. */
#pragma once

#include "model/counterexample.h"

/* A zeroed one may be released. */
struct stress {
    /* Its only case, if it has one, is the counterexample's failure. Without one it is AC, or CE,
     * or has no verdict if no input was judged. */
    struct result result;
    struct counterexample found;

    char *reference; /* its name, or null */
    bool bare;       /* there was no problem, only a generator and a reference */
    bool generated;  /* otherwise the inputs were given, and the seed means nothing */
    uint64_t seed;
    struct search_report search;
    bool shrunk; /* or an attempt was made */
    struct shrink_report shrinking;

    char *saved_path;  /* of the input, or null */
    bool saved_before; /* that test was there already */
};

void stress_release(struct stress *stress);
