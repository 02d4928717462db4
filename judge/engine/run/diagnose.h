/* Finding out why a case failed. It never changes a verdict. */
#pragma once

#include "engine/run/case_run.h"

struct failed_case {
    struct worker *worker;
    const struct built_submission *submission;
    const struct test_case *test;
    const struct case_files *files; /* null for those that TEST names */

    /* As for batch_judge. Unless it is null, TEST must be one of the problem's. */
    const struct digest *circumstances;
};

/* Adds a diagnosis to the evidence of FAILURE. An error only means that there is less of one. */
MUST_CHECK int diagnose_case(const struct failed_case *failed, struct case_result *failure,
                             struct error *error);
