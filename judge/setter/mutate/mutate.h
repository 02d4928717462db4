/* Measuring a problem's tests by the mistakes in its reference that they would let through. */
#pragma once

#include "model/mutation.h"
#include "setter/mutate/mutant_judging.h"
#include "setter/stress/search.h"

/* Set the first group of fields. */
struct mutate_run {
    struct stress_context_options setup;
    struct package *package; /* the setup's; it is given a reference if it has none */
    size_t most_mutants;
    bool patient;                /* see struct mutant_judging */
    const struct search *search; /* for each survivor; null for none */

    struct mutation mutation;
    struct mutant_set set;
    struct mutant_judging judging;
};

/* Fills in the mutation, and saves nothing. Once it is asked to stop, it leaves the rest undone. A
 * reference that is missing, is not in C or C++, or fails a test is an input error. */
MUST_CHECK int mutate_run_judge(struct mutate_run *mutate, struct error *error);

/* Adds the input of each proven hole to the package's files. */
MUST_CHECK int mutate_run_save(struct mutate_run *mutate, struct error *error);

/* The engine must have been freed. */
void mutate_run_release(struct mutate_run *mutate);
