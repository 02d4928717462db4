/* Cases that are run many times. */
#pragma once

#include "engine/run/case_run.h"

/* With the default validator: checks every run, and stops at the first that fails. */
MUST_CHECK int repeat_compare(struct case_run *case_run, struct case_result *result,
                              struct error *error);

/* The outputs of all runs, for a package's validator. */
struct repeat_outputs {
    int first_output;
    int all_outputs;                   /* in the format of runs.txt */
    struct case_result summary;        /* VERDICT_AC unless a run failed */
    struct start_history *quick_start; /* of the program, if some of the runs had one */
};

#define NO_SERIES ((struct repeat_outputs){.first_output = -1, .all_outputs = -1})

void repeat_outputs_release(struct repeat_outputs *series);

/* Judges the case of CASE_RUN, which may be any that has the same input, on the runs of SERIES. It
 * makes them first if there are none. If they fail and some had a quick start, they are all made
 * again with plain ones. */
MUST_CHECK int series_judge(struct repeat_outputs *series, struct case_run *case_run,
                            struct case_result *result, struct error *error);
