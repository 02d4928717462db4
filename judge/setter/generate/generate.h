/* Making a package's test data from the generator calls and the reference in its judge.yaml. */
#pragma once

#include "setter/verify/verify_task.h"

/* The tasks start out empty. */
struct generating {
    struct verify_tasks tasks;
    const struct workspace *staging; /* holds the new files until all are known to be good */
    bool validates;                  /* the input validators check the inputs */
    bool insists; /* a generator or a reference that cannot run here is an error, not a skip */
};

void generating_start(struct generating *generating);
void generating_release(struct generating *generating);

/* Each file that is missing, or is not what it would be made as, is a fault. */
void generating_report(struct generating *generating, struct verification *verification);

/* Replaces those files instead, unless any of them could not be made or is invalid. */
void generating_publish(struct generating *generating, struct verification *verification);
