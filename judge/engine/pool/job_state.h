/* The state of one submission while it is judged: which cases are taken, and which are settled.
 *
 * Workers take cases in order but finish them in any order, and may run ahead of need. Results are
 * settled, which means given to the tally, strictly in order. The pool's lock guards a job state,
 * except where a function says otherwise. */
#pragma once

#include "engine/run/case_batch.h"
#include "model/tally.h"

enum step_state {
    STEP_OPEN,
    STEP_TAKEN,
    STEP_DONE,
};

struct job_state {
    struct job *job;
    enum step_state preparing;  /* of the problem */
    enum step_state building;   /* of the submission */
    enum step_state diagnosing; /* of its first failure, and then its trials */
    struct error problem_error;
    struct build build;
    struct handed_outputs outputs; /* in place of a build; or zeroed */
    struct built_submission submission;
    struct digest circumstances;

    struct tally *tally;     /* null until cases can be taken */
    struct case_slot *slots; /* for each case; twins share that of the first */
    size_t needed;           /* the case to be settled next */
    size_t untaken;          /* every case before it is taken, or is not needed */
    size_t chosen_cases;
    size_t failed_cases;
    size_t first_failure; /* the index of that case */
    /* The checks are taken in order, once every case is settled. */
    struct check_results *checks; /* for each; null if they are not to be run */
    size_t checks_taken;
    struct error check_error; /* of the first that could not be run */
    size_t failed_check;      /* its index */

    bool settling;
    bool cancelled;
    int workers;
};

/* These two run without the lock, and may run side by side. */
void job_state_prepare(struct job_state *state, struct worker *worker);
void job_state_build(struct job_state *state, struct worker *worker);

/* What its results are stored under, or null if they are not. Outputs take no run to judge. */
const struct digest *job_state_circumstances(const struct job_state *state);

/* Once both are done. If the submission cannot be run, no case is ever needed. */
void job_state_open(struct job_state *state);

bool job_state_has_cases(struct job_state *state);
void job_state_take_cases(struct job_state *state, struct batch *batch);

/* The last case for whose sake BATCH is run. */
size_t job_state_last_use(const struct job_state *state, const struct batch *batch);

/* Takes the results out of BATCH. */
void job_state_file(struct job_state *state, struct batch *batch);

/* Settling has three steps, of which the middle one runs without the lock since it may call a
 * grader. The first returns false if the next result is not in yet. */
bool job_state_next_result(struct job_state *state, struct case_result *result);
void job_state_tally_take(struct job_state *state, struct worker *worker,
                          struct case_result *result);
void job_state_advance(struct job_state *state);

/* The second runs without the lock. The third takes the ERROR that it gave. */
bool job_state_has_checks(const struct job_state *state);
MUST_CHECK int job_state_check(struct job_state *state, struct worker *worker, size_t index,
                               struct error *error);
void job_state_fail_check(struct job_state *state, size_t index, struct error *error);

/* The second runs without the lock. They include the trials, which also come last. */
bool job_state_needs_diagnosis(const struct job_state *state);
void job_state_diagnose(struct job_state *state, struct worker *worker);

bool job_state_is_finished(const struct job_state *state);

/* Completes the job of a STATE that is finished, and frees STATE. */
void job_state_close(struct job_state *state, const struct engine_shared *shared);

/* Takes JOB through all of the above on WORKER alone, for a task that has a submission to judge. It
 * must skip the checks, and is not diagnosed. */
void job_judge_here(struct job *job, struct worker *worker);
