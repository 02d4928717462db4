/* Looking for the inputs that prove surviving mutants wrong. The outcome of each search is
 * cached. */
#pragma once

#include "model/mutation.h"
#include "setter/mutate/mutant_judging.h"
#include "setter/stress/search.h"

/* Set the first two fields, and zero the rest. */
struct survivor_search {
    const struct mutant_judging *judging; /* that has been run */
    const struct search *search;

    const struct package *package;
    struct stress_context *stress_context;
    struct generator_calls largest_calls;
    struct input_store small_inputs; /* these two are shared by the survivors */
    struct input_store large_inputs;
    struct digest setup; /* covers all that decides which inputs are tried */
};

MUST_CHECK int survivor_search_start(struct survivor_search *survivor_search, struct error *error);

/* Gives SURVIVOR, which is RUN's mutant, a shrunk counterexample or else a count of inputs.
 * An error that leaves it with neither is no fault of this mutant. What a request to stop cuts
 * short is not cached, and proves nothing. */
MUST_CHECK int survivor_search_run(struct survivor_search *survivor_search,
                                   const struct mutant_run *run, struct survivor *survivor,
                                   struct error *error);

/* Call it before the engine is freed. It may be released whether or not it has started. */
void survivor_search_release(struct survivor_search *survivor_search);
