/* Judging every mutant of a brood on a problem's tests.
 *
 * Only a few mutants are built at any time, and each build leaves the cache once it has served.
 * What stays there is two numbers for each mutant, which spare the next run all the work. */
#pragma once

#include "audit/agenda.h"
#include "audit/dossier.h"
#include "base/map.h"

/* The judging of one mutant. */
struct runner {
    struct task task;
    struct gauntlet *gauntlet;
    struct mutant *mutant;
    enum fate fate;  /* after FATE_ERROR, the job says what went wrong */
    int64_t program; /* see dossier_mark_build */
    struct build build;
};

/* Set the first five fields. */
struct gauntlet {
    struct engine *engine;
    struct progress *progress; /* may be null */
    struct brood *brood;
    struct limits limits;
    bool patient; /* never use the short limit */

    ARRAY(struct runner) runners; /* one for each mutant */
    struct dossier dossier;

    struct agenda agenda;
    struct problem problem; /* borrows all but its groups, which stop at the first failure */
    struct runner reference;
    int64_t short_limit_ns;
    bool *light;         /* the cases that are run under the short limit */
    bool *heavy;         /* the others; each is null if there are none */
    struct map programs; /* to the runner that is judged for all that compile to one */
    size_t started;
    size_t settled;
};

/* Gives every runner its fate. A reference that does not pass every case is an input error. */
MUST_CHECK int gauntlet_run(struct gauntlet *gauntlet, const struct problem *problem,
                            struct error *error);

/* The builds of the survivors stay for a search, until this is called. */
void gauntlet_dismiss_all(struct gauntlet *gauntlet);

/* The engine must have been freed. */
void gauntlet_release(struct gauntlet *gauntlet);
