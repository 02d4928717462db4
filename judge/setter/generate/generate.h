/* Making a package's test data from the generator calls and the reference in its judge.yaml. */
#pragma once

#include "setter/verify/verify_task.h"

/* The tasks start out empty. */
struct gen_run {
    struct verify_tasks tasks;
    const struct workspace *staging; /* holds the new files until all are known to be good */
    bool validates;                  /* the input validators check the inputs */
    bool insists; /* a generator or a reference that cannot run here is an error, not a skip */
};

void gen_run_start(struct gen_run *gen);
void gen_run_release(struct gen_run *gen);

/* Each file that is missing, or is not what it would be made as, is a fault. */
void gen_run_report(struct gen_run *gen, struct verification *verification);

/* Replaces those files instead, unless any of them could not be made or is invalid. */
void gen_run_publish(struct gen_run *gen, struct verification *verification);
