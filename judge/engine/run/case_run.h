/* The judging of one submission on one case. */
#pragma once

#include "engine/run/case_files.h"
#include "engine/run/preparation.h"
#include "model/leniency.h"

/* A submission that has been built, and what it is judged by. */
struct contestant {
    const struct problem *problem;
    const struct preparation *preparation;
    const struct build *build;
    struct allowance allowance;
    struct leniency leniency;
    size_t evidence_bytes; /* how much of an output the evidence keeps, if not the usual */
};

struct case_run {
    struct worker *worker;
    const struct contestant *contestant;
    const struct test_case *test;
    struct case_files files;
    int run;             /* which of the repeated runs this is, from 1; else 0 */
    bool cancelled;      /* the result means nothing */
    bool was_starved;    /* an earlier attempt met the wall clock as it waited for a CPU */
    bool output_to_file; /* and not to a pipe */
    bool alarms_restart; /* as in a sandbox's limits */

    /* Why the last attempt might have gone otherwise. */
    struct doubts {
        bool timing; /* on a quieter machine */
        bool pipe;   /* with a file for stdout */
        bool alarm;  /* if no alarm had interrupted a call */
        enum sandbox_shortage shortage;
    } doubts;
};

/* Judges once, into a zeroed RESULT. */
typedef int case_run_attempt(struct case_run *case_run, void *context, struct case_result *result,
                             struct error *error);

/* Makes an attempt. If that is doubtful it makes another with the machine to itself, and keeps the
 * one that was in time. A failure that may be the host's fault is JE. */
MUST_CHECK int case_run_steadily(struct case_run *case_run, case_run_attempt *attempt,
                                 void *context, struct case_result *result, struct error *error);

/* One attempt at a case of any kind, repetition aside. */
case_run_attempt case_run_attempt_case;

/* Makes LATER the result, with the larger figures of the two, and leaves it zeroed. */
void case_run_merge(struct case_result *result, struct case_result *later);
