/* Sees to it that Gradescope gets a results file, however a command ends. */
#pragma once

#include "cli/common/output.h"

/* Call it before the work starts. A file gets results without a score, which stand if the judge is
 * killed. */
MUST_CHECK int autograder_begin(const struct output *output, struct error *error);

/* Writes and finishes results without tests. SCORE may be NO_SCORE, and TEXT has been escaped. */
MUST_CHECK int autograder_report(struct output *output, double score, const char *text,
                                 struct error *error);

/* For a command that has failed, and whose own error is the one to print. REFUSAL says what is
 * wrong with the hand-in, which scores 0. If it is null, the student is not at fault and gets no
 * score, nor the cause, which may quote the problem's secrets. */
void autograder_report_failure(struct output *output, const char *refusal);
