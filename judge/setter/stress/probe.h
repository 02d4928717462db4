/* One input, and what the validators, the reference and a submission make of it. The functions that
 * take a worker are for tasks. */
#pragma once

#include "setter/shrink/reducer.h"
#include "setter/stress/stress_context_state.h"

enum probe_outcome {
    PROBE_OPEN, /* it was not played to the end */
    PROBE_REPEATED,
    PROBE_WASTED,
    PROBE_PASSED, /* or the submission failed, but not in the way that is wanted */
    PROBE_FAILED,
};

/* Set the first group of fields, and zero the rest. */
struct probe {
    size_t number;
    const struct test_case *model;
    size_t generator;
    struct strlist args; /* for that */
    struct buffer input;
    bool stored;              /* the input and the answer are there already */
    struct bookmark bookmark; /* of the reducer, if that made the input */

    struct digest key; /* of the input and its settings, in a search */
    enum probe_outcome outcome;
    enum waste waste;
    char *complaint; /* why it was wasted */
    bool validated;
    struct buffer answer;
    int64_t reference_ns;
    struct case_result result;
};

void probe_release(struct probe *probe);

/* What a probe is played for. Any field but the submission may be zero. */
struct probe_goal {
    const struct built_submission *submission;
    const struct case_result *like; /* only a failure of this kind counts */
    int more_attempts;              /* to fail so */
    int64_t least_ns;               /* the CPU time that the submission must use for that */
    int64_t reference_ns;           /* in place of the reference's limit */
};

/* Each of these three does nothing unless the outcome is still open. */

/* Makes the input. CLOCK, from 1, shifts the clock of a generator that a user brings. */
MUST_CHECK int probe_generate(struct probe *probe, const struct stress_context *stress_context,
                              struct worker *worker, int clock, struct error *error);

MUST_CHECK int probe_validate(struct probe *probe, const struct stress_context *stress_context,
                              struct worker *worker, struct error *error);

/* Gives it an outcome. Before that is a failure, the input has been validated and the reference has
 * been judged on it too. A JE counts as a failure. */
MUST_CHECK int probe_play(struct probe *probe, const struct stress_context *stress_context,
                          struct worker *worker, const struct probe_goal *goal,
                          struct error *error);

/* Moves the input, the answer and the result of a probe that failed to FOUND. */
void probe_yield(struct probe *probe, const struct stress_context *stress_context,
                 struct counterexample *found);

/* Runs SUBMISSION on FOUND a few more times, and marks FOUND as flaky unless it always fails alike.
 * This one is for the engine's own thread. */
MUST_CHECK int probe_recheck(struct stress_context *stress_context,
                             const struct built_submission *submission,
                             struct counterexample *found, struct error *error);
