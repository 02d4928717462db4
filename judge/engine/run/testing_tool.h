/* An interactor that a solver brings, unless it is written with testlib. It is one of a Kattis
 * package, or a site's testing tool, and only its exit code tells which.
 *
 * Its arguments are a case's validator_args, in which {input}, {answer} and {feedback} stand for
 * those paths. Some tools want to start the program themselves. They get {program}, a script that
 * only leads to it, so the program still runs in its own sandbox and under its own limits. */
#pragma once

#include "engine/run/validation.h"

/* Puts the files that it needs in the validator's scratch folder. */
MUST_CHECK int testing_tool_prepare(const struct validation *validation, struct error *error);

/* Completes LAUNCH, which has the command that starts it. */
void testing_tool_launch(const struct validation *validation, struct launch *launch);

/* The line of an interactor's LOG that says why it rejected, or null. */
char *testing_tool_find_reason(const char *log);

/* Sets the verdict and the messages for an exit code that is not one of Kattis's. */
void testing_tool_read_opinion(const struct validation *validation, int exit_code,
                               const struct buffer *errors, struct case_result *result);
