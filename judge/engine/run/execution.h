/* One run of a submission. */
#pragma once

#include "engine/run/case_run.h"
#include "sandbox/capture.h"

enum {
    EVIDENCE_BYTES = 4096
};

/* Returns a sandbox that is ready for the case, or null with ERROR set, and fills in LAUNCH. */
struct sandbox *execution_prepare(struct case_run *case_run, struct launch *launch,
                                  struct error *error);

/* Sets RESULT as run_verdict_classify does, with evidence that takes ERRORS and OUTPUT, and notes
 * in CASE_RUN what is doubtful about the run. */
void execution_conclude(struct case_run *case_run, const struct sandbox_usage *usage,
                        int64_t output_bytes, const struct buffer *errors, struct sample *output,
                        struct case_result *result);

/* Notes in CASE_RUN what is doubtful about a run that is to fail for the wall-clock limit. */
void execution_doubt_wall_clock(struct case_run *case_run, const struct sandbox_usage *usage);

/* Runs it on INPUT, gives its output to SINK, and concludes. */
MUST_CHECK int execution_run(struct case_run *case_run, int input, capture_sink *sink,
                             void *context, struct case_result *result, struct error *error);

/* Completes the evidence of a case that failed, and drops that of one that did not. */
void execution_settle_evidence(const struct case_run *case_run, struct case_result *result);
