/* Judging a package's example submissions, and holding them against their expectations. */
#pragma once

#include "engine/time_limit.h"
#include "model/shard.h"
#include "model/verification.h"

/* The judging of one example. */
struct example_check {
    struct job job;
    struct example_checks *examples;
    const struct example *example;

    /* If CPython is too slow for it. When PyPy does as expected, the two jobs change places. */
    struct job under_pypy;
    struct program for_pypy;
    bool needed_pypy;

    /* Cases past the stopping point, run one by one until they show that it is clearly too slow. */
    struct job probe;
    bool *probe_choice;
    size_t unprobed;      /* cases from here on have been considered */
    struct result probed; /* has just the limits and the cases */
};

/* Set the first three fields. */
struct example_checks {
    struct engine *engine;
    struct package *package;
    struct shard shard;

    struct job preparing; /* builds the validators, for want of which no example is to blame */
    int64_t limit_ns;
    struct derivation derivation;
    ARRAY(struct example_check) checks;
};

/* Whether SHARD has the example with this INDEX. The checks of the package are dealt before
 * them. */
bool example_checks_takes(struct shard shard, const struct package *package, size_t index);

void example_checks_start(struct example_checks *examples);
void example_checks_release(struct example_checks *examples);

/* Moves the results to VERIFICATION. */
void example_checks_report(struct example_checks *examples, struct verification *verification);
