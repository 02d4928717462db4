/* One run of a submission. */
#pragma once

#include "engine/run/case_run.h"
#include "engine/run/evidence.h"
#include "sandbox/capture.h"

/* Returns a sandbox that is ready for the case, or null with ERROR set, and fills in LAUNCH. */
struct sandbox *submission_run_prepare(struct case_run *case_run, struct launch *launch,
                                       struct error *error);

/* For a run that the caller has watched itself: concludes as run_conclude does, and gives RESULT
 * evidence that takes ERRORS and OUTPUT. */
void submission_run_conclude(struct case_run *case_run, const struct sandbox_usage *usage,
                             int64_t output_bytes, const struct buffer *errors,
                             struct sample *output, struct case_result *result);

/* Runs it once on INPUT, and gives its output to SINK. RESULT is as from run_program, with
 * evidence. */
MUST_CHECK int submission_run(struct case_run *case_run, int input, capture_sink *sink,
                              void *context, struct case_result *result, struct error *error);

/* A sink for a run whose output does not matter. Without any, it would be joined to stderr. */
capture_sink submission_run_drop_output;
