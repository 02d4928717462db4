/* What a validator has said, in each protocol. Each sets the verdict, the messages and the
 * award of RESULT. A breach of the protocol is a JE. */
#pragma once

#include "base/error.h"
#include "language/language.h"
#include "model/problem.h"
#include "model/result.h"

#define FEEDBACK_FOLDER "feedback"

/* The exit codes of input and output validators. */
enum {
    KATTIS_RIGHT = 42,
    KATTIS_WRONG = 43
};

/* SCRATCH holds the feedback folder. */
MUST_CHECK int validator_output_read_kattis(int exit_code, int scratch,
                                            const struct problem *problem, bool *wants_next_pass,
                                            struct case_result *result, struct error *error);

/* Opens nextpass.in, and removes it from the folder. */
int validator_output_take_next_pass(int scratch, struct error *error);

/* ERRORS is its stderr. LANGUAGE may be null. */
void validator_output_read_testlib(int exit_code, const struct buffer *errors,
                                   const struct language *language, bool scoring,
                                   struct case_result *result);

/* RUN is how the program ended, PRINTED its stdout, and ROLE "checker" or "manager". The award is
 * the multiplier that it printed, which may be above 1. */
void validator_output_read_cms(const struct case_result *run, const struct buffer *printed,
                               const struct buffer *errors, const char *role,
                               struct case_result *result);

/* Adds the stderr of a validator that failed. */
void validator_output_add_errors(const struct buffer *errors, struct case_result *result);

/* If RESULT is a rejection with no reason, the last line of the interactor's ERRORS becomes that.
 */
void validator_output_take_reason(const struct buffer *errors, struct case_result *result);
