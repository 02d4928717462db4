/* A submission that is built once and then run on inputs that are in memory. The functions that
 * take a worker are for tasks, and several workers may run one entrant at a time. */
#pragma once

#include "engine/run/case_run.h"

enum {
    ENTRANT_EVIDENCE_BYTES = 1 << 20 /* of its output, in the evidence of a failure */
};

struct entrant {
    const struct program *program;
    struct build build; /* it can be run only if this has no failure */
    struct contestant contestant;
};

/* LIMITS are those before the language's time factor. Returns null with ERROR set. */
struct entrant *entrant_new(struct worker *worker, const struct problem *problem,
                            const struct program *program, struct limits limits,
                            struct error *error);

/* Call it before the engine is freed. ENTRANT may be null. */
void entrant_free(struct entrant *entrant);

/* One run. The paths of TEST are not used. */
struct entry_run {
    const struct test_case *test;
    const struct buffer *input;
    int64_t cpu_ns;     /* in place of the entrant's limit, unless it is 0 */
    int64_t overrun_ns; /* as in struct allowance */
    int clock;          /* as a number of a repeated run, to shift the clock; or 0 */
};

/* Appends what it prints to OUTPUT. A zeroed RESULT is set as run_verdict_classify does. */
MUST_CHECK int entrant_run(const struct entrant *entrant, struct worker *worker,
                           const struct entry_run *run, struct buffer *output,
                           struct case_result *result, struct error *error);

/* Judges it as on a case with this ANSWER, into a zeroed RESULT. */
MUST_CHECK int entrant_judge(const struct entrant *entrant, struct worker *worker,
                             const struct entry_run *run, const struct buffer *answer,
                             struct case_result *result, struct error *error);

/* Adds a diagnosis to FAILURE, which entrant_judge gave for these arguments. An error only means
 * that there is less of one. */
MUST_CHECK int entrant_diagnose(const struct entrant *entrant, struct worker *worker,
                                const struct entry_run *run, const struct buffer *answer,
                                struct case_result *failure, struct error *error);
