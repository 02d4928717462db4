/* Finding out why a case failed. It never changes a verdict. */
#pragma once

#include "engine/run/case_run.h"

struct failed_case {
    struct worker *worker;
    const struct contestant *contestant;
    const struct program *submission;
    size_t index;                       /* of the case */
    const struct digest *circumstances; /* as for batch_judge */
};

/* Adds a diagnosis to the evidence of FAILURE. An error only means that there is less of one. */
MUST_CHECK int diagnose_case(const struct failed_case *failed, struct case_result *failure,
                             struct error *error);
