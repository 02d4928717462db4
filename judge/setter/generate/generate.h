/* Making a package's test data as its generation plans it, and the answers that it lacks. */
#pragma once

#include "base/map.h"
#include "setter/verify/verify_task.h"

/* Set the first group of fields, in which the tasks start out empty, and zero the rest. */
struct gen_run {
    struct verify_tasks tasks;
    const struct workspace *staging; /* holds the new files until all are known to be good */
    bool validates;                  /* the input validators check the inputs */
    bool insists; /* a generator or a reference that cannot run here is an error, not a skip */
    bool prunes;  /* publishing removes the files in a planned folder that are not planned */

    struct map checks;            /* the package's, by the names of their cases */
    struct generation unanswered; /* a plan for the hand-written inputs that lack an answer */
};

void gen_run_start(struct gen_run *gen);
void gen_run_release(struct gen_run *gen);

/* Null if the package has none for the case NAME. */
const struct data_check *gen_run_find_check(const struct gen_run *gen, const char *name);

/* Each file that is missing, or is not what it would be made as, is a fault. */
void gen_run_report(struct gen_run *gen, struct verification *verification);

/* Replaces those files instead, unless any of them could not be made or is invalid. */
void gen_run_publish(struct gen_run *gen, struct verification *verification);
