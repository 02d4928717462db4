/* Having an output checked: by the default validator, or by one that the package brings. */
#pragma once

#include "engine/run/case_run.h"

/* In a validator's scratch folder, which is the one above its working folder. */
#define VALIDATION_INPUT_FILE "input.in"
#define VALIDATION_ANSWER_FILE "answer.ans"

/* The default validator, at work on one output. A zeroed one may be released. */
struct comparing {
    struct comparer *comparer;
    enum match_mode match;
    int answer; /* borrowed */
};

MUST_CHECK int comparing_init(struct comparing *comparing, const struct test_case *test, int answer,
                              struct error *error);
capture_sink comparing_feed; /* whose context is a comparing */
MUST_CHECK int comparing_finish(struct comparing *comparing, struct case_result *result,
                                struct error *error);
void comparing_release(struct comparing *comparing);

/* A package's validator, at work on one case. A zeroed one may be released.
 *
 * The functions that take a RESULT set its verdict and messages, and leave its figures alone. A
 * validator that fails gives a JE, and no error. */
struct validation {
    struct case_run *case_run;
    const struct build *build;
    struct sandbox *sandbox;
    struct allowance allowance;
    struct buffer printed; /* its stdout, with PROTOCOL_CMS */
    bool wants_next_pass;
    int next_input; /* after validation_begin_next_pass */
};

/* Puts the case's files in place for the validator BUILD. */
MUST_CHECK int validation_init(struct validation *validation, struct case_run *case_run,
                               const struct build *build, struct error *error);
void validation_release(struct validation *validation);

/* Adds a copy of FD to the feedback folder. */
MUST_CHECK int validation_offer(struct validation *validation, int fd, const char *name,
                                struct error *error);

/* Runs it on OUTPUT, which is an input from sandbox/stream.h. */
MUST_CHECK int validation_check(struct validation *validation, int output,
                                struct case_result *result, struct error *error);

/* For an interaction, which runs it by itself: the command, and then what its end means. */
void validation_launch(const struct validation *validation, struct launch *launch);
MUST_CHECK int validation_conclude(struct validation *validation, const struct sandbox_usage *usage,
                                   int64_t output_bytes, const struct buffer *errors,
                                   struct case_result *result, struct error *error);

/* Once a testlib interactor has accepted, has the checker judge the file that it wrote. */
MUST_CHECK int validation_check_transcript(struct validation *interactor,
                                           struct case_result *result, struct error *error);

/* Has the interactor read the file OUTPUT as all that a submission says, and then does that. */
MUST_CHECK int validation_check_as_interactor(struct validation *interactor, int output,
                                              struct case_result *result, struct error *error);

/* Makes the validator's nextpass.in the input. */
MUST_CHECK int validation_begin_next_pass(struct validation *validation, struct error *error);

/* Has the static validator judge the submission's files. */
MUST_CHECK int validation_check_source(struct case_run *case_run, struct case_result *result,
                                       struct error *error);
