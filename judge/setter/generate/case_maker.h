/* The task that makes one planned case, and the cases that are links to it. */
#pragma once

#include "setter/generate/generate.h"
#include "setter/generate/made_files.h"

struct case_maker {
    struct verify_task base;
    const struct gen_run *gen;
    const struct planned_case *planned;
    const struct test_case *test; /* null if the problem does not have the case */
    struct made_files files;      /* the outcome */
};

/* A job_task. */
MUST_CHECK int case_maker_run(struct job *job, struct worker *worker, struct error *error);
