/* What a diagnosis and a memory check share: a sanitized build, and reading what it reports. */
#pragma once

#include "diagnose/user_code.h"
#include "engine/run/built_submission.h"

/* Gives a copy of a SUBMISSION its sanitized build, and room for that to be TIME_FACTOR times
 * slower. If it does not compile so, that is an error. */
MUST_CHECK int sanitized_submission_make(struct built_submission *submission, struct worker *worker,
                                         int time_factor, struct error *error);

/* The same for the room alone. */
struct allowance sanitized_allowance(struct allowance allowance, int time_factor);

/* The user's own files, as they were built. */
struct user_code user_code_of(const struct built_submission *submission);

/* Adds the lines of ERRORS that are not empty. A NUL ends one too. */
void stderr_split_lines(const struct buffer *errors, struct strlist *lines);
