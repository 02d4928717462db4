/* The judging of one submission on one case. */
#pragma once

#include "engine/run/built_submission.h"
#include "engine/run/case_files.h"
#include "engine/run/run_request.h"

struct case_run {
    struct worker *worker;
    const struct built_submission *submission;
    const struct test_case *test;
    struct case_files files;
    int run;              /* which of the repeated runs this is, from 1; else 0 */
    size_t driver_number; /* tells the driver of unit tests with which to begin */
    struct attempts attempts;
    capture_sink *error_sink;    /* with the context of the output's sink; may be null */
    const struct pipe *terminal; /* that is its stdout, or null */
    const struct strlist *fifos; /* that its next sandbox is to show, or null */
    struct sandbox *sandbox;     /* of the last run, whose working folder is still there */
};

/* One attempt at a case of any kind, repetition aside. Its context is a case run. */
run_attempt case_run_attempt;

/* The paths for a sandbox to show: USUAL, or a copy in ROOM that has the FIFOs too. */
const struct strlist *case_run_visible(const struct case_run *case_run, const struct strlist *usual,
                                       struct strlist *room);

/* Makes LATER the result, with the larger figures of the two, and leaves it zeroed. */
void case_run_merge(struct case_result *result, struct case_result *later);
