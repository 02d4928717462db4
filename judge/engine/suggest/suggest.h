/* Looking for a small edit with which a failing submission passes. docs/suggestions.md has the
 * method. */
#pragma once

#include "engine/job.h"
#include "model/generated_case.h"

/* It owns nothing, and must not be moved while its task is in the engine. */
struct suggest_request {
    struct job task; /* for the caller to submit; its on_done and context are the caller's */
    struct job *judged;
    const struct generated_cases *generated; /* that a fix must pass too */
};

/* Whether RESULT has a failure for which a fix might be found. */
bool suggest_applies_to(const struct result *result);

/* JUDGED has come back with such a result. The task gives the diagnosis of its failure a
 * suggestion, and touches nothing else. It never fails: the suggestion says what went wrong. */
void suggest_request_init(struct suggest_request *request, struct job *judged,
                          const struct generated_cases *generated);
