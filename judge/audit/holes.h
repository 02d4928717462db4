/* Looking for the inputs that prove surviving mutants wrong. The outcome of each search is cached.
 */
#pragma once

#include "audit/gauntlet.h"
#include "audit/search.h"
#include "model/mutation.h"

/* Set the first three fields. Its storage must outlast the engine. */
struct chase {
    const struct gauntlet *gauntlet; /* that has been run */
    const struct package *package;
    const struct search *search;

    struct arena *arena;
    struct package summit;      /* borrows all but its calls, which are at the largest sizes */
    struct arena *summit_arena; /* null if there are no such calls */
    struct digest setting;      /* covers all that decides which inputs are tried */
};

MUST_CHECK int chase_start(struct chase *chase, struct error *error);

/* Gives SURVIVOR, which is RUNNER's mutant, a shrunk counterexample or else a count of inputs. An
 * error that leaves it with neither is no fault of this mutant. */
MUST_CHECK int chase_survivor(struct chase *chase, const struct runner *runner,
                              struct survivor *survivor, struct error *error);

/* Call it before the engine is freed. A zeroed chase may be released. */
void chase_release(struct chase *chase);
