/* Stressing one submission: the search, the shrinking and the diagnosis, as one result. */
#pragma once

#include "model/stress.h"
#include "setter/stress/search.h"

struct stress_options {
    struct search search;
    const struct budget *shrinking; /* null to leave the input as it was found */
    bool diagnose;
};

/* Fills in a zeroed STRESS. SUBMISSION need not have compiled. Once an input has been found,
 * whatever goes wrong is only a note. */
MUST_CHECK int stress_run(struct stress_context *stress_context,
                          const struct built_submission *submission,
                          const struct stress_options *options, struct stress *stress,
                          struct error *error);
