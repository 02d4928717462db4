/* Finding out why a case failed. It never changes a verdict. */
#pragma once

#include "engine/trial.h"

struct inquest {
    struct worker *worker;
    const struct contestant *contestant;
    const struct program *submission;
    size_t index;                       /* of the case */
    const struct digest *circumstances; /* as for batch_judge */
};

/* Adds a diagnosis to the evidence of FAILURE. An error only means that there is less of one. */
MUST_CHECK int inquest_hold(const struct inquest *inquest, struct case_result *failure,
                            struct error *error);
