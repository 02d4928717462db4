/* The unit of work on a worker: one case, or all the cases that share a series of repeated runs. */
#pragma once

#include "engine/run/repeat.h"

struct batch {
    ARRAY(struct batch_item {
        size_t index;        /* of the case */
        struct digest stamp; /* that its files must still have after it is judged */
        struct case_result result;
    }) items;
    bool cancelled; /* the results mean nothing */
};

/* What a stored result depends on, apart from its case. */
struct digest batch_circumstances(const struct built_submission *submission);

/* The key under which the result of case INDEX is stored. */
struct digest batch_result_key(const struct built_submission *submission,
                               const struct digest *circumstances, size_t index);

/* Gives every item a result. Whatever goes wrong is a JE, and so is a case whose files have
 * changed since the problem was prepared. With CIRCUMSTANCES, which may be null, results come from
 * the cache and go into it. */
void batch_judge(struct batch *batch, struct worker *worker,
                 const struct built_submission *submission, const struct digest *circumstances);

/* Judges one case whose files are open. SERIES keeps repeated runs for the cases that share
 * them. */
MUST_CHECK int batch_judge_case_run(struct case_run *case_run, struct repeat_outputs *series,
                                    struct case_result *result, struct error *error);

void batch_release(struct batch *batch);
