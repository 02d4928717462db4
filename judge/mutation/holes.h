/* Looking for the inputs that prove surviving mutants wrong. The outcome of each search is cached.
 */
#pragma once

#include "model/mutation.h"
#include "mutation/killing.h"
#include "stress/search.h"

/* Set the first three fields. Its storage must outlast the engine. */
struct hole_search {
    const struct killing *killing; /* that has been run */
    const struct package *package;
    const struct search *search;

    struct testbed *testbed;
    struct package summit;          /* borrows all but its calls, which are at the largest sizes */
    struct testbed *summit_testbed; /* null if there are no such calls */
    struct digest setting;          /* covers all that decides which inputs are tried */
};

MUST_CHECK int hole_search_start(struct hole_search *hole_search, struct error *error);

/* Gives SURVIVOR, which is MUTANT_TASK's mutant, a shrunk counterexample or else a count of inputs.
 * An error that leaves it with neither is no fault of this mutant. */
MUST_CHECK int hole_search_survivor(struct hole_search *hole_search,
                                    const struct mutant_task *mutant_task,
                                    struct survivor *survivor, struct error *error);

/* Call it before the engine is freed. A zeroed hole_search may be released. */
void hole_search_release(struct hole_search *hole_search);
