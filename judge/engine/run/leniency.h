/* Applies a job's leniency to a case. */
#pragma once

#include "engine/run/case_run.h"

enum {
    LENIENCY_MOST_OUTPUT_BYTES = 16 * MIB /* a longer output is not searched for extra text */
};

/* If the default validator rejected OUTPUT, asks it again without the extra text. */
MUST_CHECK int leniency_reconsider_output(const struct case_run *case_run,
                                          const struct buffer *output, struct case_result *result,
                                          struct error *error);

/* Once the output has been checked, holds an exit code that is not forgiven against the case. */
void leniency_settle(const struct leniency *leniency, struct case_result *result);
