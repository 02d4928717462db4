/* The state of one submission while it is judged: which cases are taken, and which are settled.
 *
 * Workers take cases in order but finish them in any order, and may run ahead of need. Results are
 * settled, which means given to the tally, strictly in order. The pool's lock guards a docket,
 * except where a function says otherwise. */
#pragma once

#include "engine/batch.h"
#include "model/tally.h"

enum step_state {
    STEP_OPEN,
    STEP_TAKEN,
    STEP_DONE,
};

struct docket {
    struct job *job;
    enum step_state preparing;  /* of the problem */
    enum step_state building;   /* of the submission */
    enum step_state diagnosing; /* of its first failure */
    struct error preparation_error;
    struct build build;
    struct contestant contestant;
    struct digest circumstances;

    struct tally *tally; /* null until cases can be taken */
    struct slot *slots;  /* for each case; twins share that of the first */
    size_t needed;       /* the case to be settled next */
    size_t untaken;      /* every case before it is taken, or is not needed */
    size_t chosen_cases;
    size_t failed_cases;
    size_t first_failure; /* the index of that case */
    bool settling;
    int workers;
};

/* These two run without the lock, and may run side by side. */
void docket_prepare(struct docket *docket, struct worker *worker);
void docket_build(struct docket *docket, struct worker *worker);

/* Once both are done. If the submission cannot be run, no case is ever needed. */
void docket_open(struct docket *docket, const struct facilities *facilities);

bool docket_has_cases(struct docket *docket);
void docket_take_cases(struct docket *docket, struct batch *batch);

/* The last case for whose sake BATCH is run. */
size_t docket_last_use(const struct docket *docket, const struct batch *batch);

/* Takes the results out of BATCH. */
void docket_file(struct docket *docket, struct batch *batch);

/* Settling has three steps, of which the middle one runs without the lock since it may call a
 * grader. The first returns false if the next result is not in yet. */
bool docket_next_result(struct docket *docket, struct case_result *result);
void docket_tally_take(struct docket *docket, struct worker *worker, struct case_result *result);
void docket_advance(struct docket *docket);

/* The second runs without the lock. */
bool docket_needs_diagnosis(const struct docket *docket);
void docket_diagnose(struct docket *docket, struct worker *worker);

bool docket_is_finished(const struct docket *docket);

/* Completes the job's result if the docket is finished, and frees the docket. */
void docket_close(struct docket *docket, const struct facilities *facilities);
