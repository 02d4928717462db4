/* Running the unit tests of one check on one submission. */
#pragma once

#include "engine/run/built_submission.h"

/* A zeroed one may be released. */
struct unit_suite {
    struct worker *worker;
    struct built_submission submission; /* whose build has the tests */
    char *failure;                      /* why no test can be run, or null */
    ARRAY(struct unit_test {
        char *name;
        bool is_done;
        char *failure; /* null if it passed */
    }) tests;
};

/* Builds the tests of CHECK with SUBMISSION, and lists them. Some may be done already. */
MUST_CHECK int unit_suite_init(struct unit_suite *suite, struct worker *worker,
                               const struct built_submission *submission, const struct check *check,
                               enum variant variant, struct error *error);

/* Starts the driver once, at the test with this INDEX, which is then done. RESULT is zeroed, and
 * gets how that process ended. */
MUST_CHECK int unit_suite_run_from(struct unit_suite *suite, size_t index,
                                   struct case_result *result, struct error *error);

void unit_suite_release(struct unit_suite *suite);
