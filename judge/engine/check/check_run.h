/* Running one check of an assignment on one submission. */
#pragma once

#include "engine/run/built_submission.h"

struct check_run {
    struct worker *worker;
    const struct built_submission *submission; /* which has compiled */
    const struct result *cases;                /* of which only the verdicts may be read */
    const struct check *check;

    struct check_results results;
    bool unsteady; /* another try might give other results, so they are not stored */
};

/* Adds at least one result to RUN. Whatever is not surely the submission's own doing, such as a
 * missing tool or a broken test, is an error, which makes the verdict JE. */
typedef int check_runner(struct check_run *run, struct error *error);

check_runner check_defines;
check_runner check_forbids;
check_runner check_memory;
check_runner check_warnings;
check_runner check_unit_tests;
check_runner check_script;

/* Adds the one result of RUN's check. It takes MESSAGE, which may be null, and escapes it. */
struct check_result *check_run_conclude_take(struct check_run *run, bool passed, char *message);

/* Fills in the results of RUN, which are the caller's to release. With CIRCUMSTANCES, which are as
 * in engine/run/case_batch.h and may be null, they come from the cache and go into it. */
MUST_CHECK int check_judge(struct check_run *run, const struct digest *circumstances,
                           struct error *error);
