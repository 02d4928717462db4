/* The inside of an engine: its threads, and the jobs on their way through them.
 *
 * A job waits, then is open, with a job state, and then is finished until engine_step hands it
 * back. pool.c is the side of the thread that owns the engine, and pool_thread.c that of the
 * others. */
#pragma once

#include "engine/pool/job_state.h"

STAILQ_HEAD(job_queue, job);

struct pool_thread {
    struct worker worker;
    struct engine *engine;
    pthread_t id;
    size_t number;
    int cancel; /* the eventfd that the worker watches */

    /* The engine's lock guards these. */
    struct job_state *state; /* the one that it works for, or last did */
    bool cancelled;          /* CANCEL is readable */
    bool on_cases;
    size_t last_use; /* see job_state_last_use */
};

struct engine {
    struct engine_shared shared;
    ARRAY(struct pool_thread *) threads;
    int finished_count;       /* an eventfd that counts the finished jobs, as a semaphore */
    struct job_counts counts; /* only the owner touches them */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t work_appeared;
    struct job_queue waiting;
    ARRAY(struct job_state *) open; /* in the order of submission */
    struct job_queue finished;
    bool closing;
};

/* The body of a thread, whose struct pool_thread is ARGUMENT. It returns once the engine closes. */
void *pool_thread_main(void *argument);

/* These two need the lock. The first leaves the job finished, at once or as soon as the threads
 * that work for it have let go. */
void pool_cancel_open_job(struct engine *engine, struct job_state *state);
void pool_finish_job(struct engine *engine, struct job *job);
