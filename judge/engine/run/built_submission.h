/* A submission that has been built, and what it is judged by. Several workers may run one at a
 * time, on the problem's cases or on others that are in memory. */
#pragma once

#include "engine/run/prepared_problem.h"
#include "model/handed_outputs.h"
#include "model/leniency.h"

/* It borrows all that it points to, so a copy may be given another allowance or build. */
struct built_submission {
    const struct problem *problem;
    const struct prepared_problem *prepared; /* needed only to check an output */
    const struct program *program;
    const struct build *build;            /* it can be run only if this has no failure */
    const struct handed_outputs *outputs; /* if these are all there is; the build is then zeroed */
    struct allowance allowance;
    struct leniency leniency;
    bool may_write;              /* files, whatever the problem says */
    bool finds_leaks;            /* if its build is a sanitized one */
    bool keeps_errors;           /* of each case, even one that passes */
    bool allows_quick_run;       /* see build_start_history */
    bool keeps_dialogue;         /* with an interactor, whatever the problem says */
    struct buffer *transcript;   /* for all that is said in its one case; may be null */
    const struct tracer *tracer; /* see engine/run/tracer.h; may be null */
    const char *setting;         /* "NAME=VALUE", for its environment; or null */
    size_t evidence_bytes;       /* how much of an output the evidence keeps, if not the usual */
};

enum {
    IN_MEMORY_EVIDENCE_BYTES = 1 << 20
};

/* One that owns its build and holds its problem, for cases that are in memory. LIMITS are those
 * before the language's time factor. Returns null with ERROR set. */
struct built_submission *built_submission_new(struct worker *worker, const struct problem *problem,
                                              const struct program *program, struct limits limits,
                                              struct error *error);

/* Call it before the engine is freed. SUBMISSION may be null. */
void built_submission_free(struct built_submission *submission);

/* A case that is like TEST, but has other contents. The paths of TEST are not used. */
struct in_memory_case {
    const struct test_case *test;
    const struct buffer *input;
    const struct buffer *answer;
    int64_t cpu_ns;     /* in place of the submission's limit, unless it is 0 */
    int64_t overrun_ns; /* as in struct allowance */
};

/* Judges it on GIVEN, into a zeroed RESULT. */
MUST_CHECK int built_submission_judge(const struct built_submission *submission,
                                      struct worker *worker, const struct in_memory_case *given,
                                      struct case_result *result, struct error *error);

/* Adds a diagnosis to FAILURE, which judging it on GIVEN gave. An error only means that there is
 * less of one. */
MUST_CHECK int built_submission_diagnose(const struct built_submission *submission,
                                         struct worker *worker, const struct in_memory_case *given,
                                         struct case_result *failure, struct error *error);
