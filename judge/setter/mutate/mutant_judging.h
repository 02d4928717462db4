/* Judging every mutant of a set on a problem's tests.
 *
 * Only a few mutants are built at any time, and each build leaves the cache once it has served.
 * What stays there is two numbers for each mutant, which spare the next run all the work. */
#pragma once

#include "base/map.h"
#include "setter/mutate/mutant_status_cache.h"
#include "setter/stress/stress_context.h"

/* The judging of one mutant. */
struct mutant_run {
    struct job job;
    struct mutant_judging *judging;
    struct mutant *mutant;
    enum mutant_status status; /* after MUTANT_STATUS_ERROR, the job says what went wrong */
    int64_t program;           /* see mutant_status_cache_mark_build */
    struct build build;
};

/* Set the first three fields. */
struct mutant_judging {
    const struct stress_context_options *setup;
    struct mutant_set *set;
    bool patient; /* never use the short limit */

    ARRAY(struct mutant_run) runs; /* one for each mutant */
    struct mutant_status_cache statuses;

    const struct problem *problem;
    struct mutant_run reference;
    int64_t short_limit_ns;
    bool *light;         /* the cases that are run under the short limit */
    bool *heavy;         /* the others; each is null if there are none */
    struct map programs; /* to the run that is judged for all that compile to one */
    size_t started;
    size_t settled;
};

/* Gives every run its status, but leaves it open for those that a request to stop cuts off. A
 * reference that does not pass every case is an input error. */
MUST_CHECK int mutant_judging_run(struct mutant_judging *judging, const struct problem *problem,
                                  struct error *error);

/* The builds of the survivors stay for a search, until this is called. */
void mutant_judging_dismiss_all(struct mutant_judging *judging);

/* The engine must have been freed. */
void mutant_judging_release(struct mutant_judging *judging);
