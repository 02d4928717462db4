/* The threads of the pool. Each picks the most useful piece of work under the one lock, and does it
 * without.
 *
 * A worker stays with its submission, since it has a sandbox for it. When that has nothing left to
 * take, the worker starts another, and only when there is none does it join a busy one. So a class
 * costs one sandbox for each student, and a single submission still gets every core. */
#include "engine/pool/pool.h"

#include <sys/eventfd.h>

/* Each open job holds a build, so only so many are opened while they wait for a validator. */
enum {
    OPEN_JOBS_FOR_EACH_WORKER = 4
};

enum work_kind {
    WORK_NONE,
    WORK_TASK,
    WORK_PREPARE,
    WORK_BUILD,
    WORK_CASES,
    WORK_CHECK,
    WORK_DIAGNOSE,
};

/* A second worker would only wait for the first. */
static bool is_being_prepared(const struct engine *engine, const struct problem *problem)
{
    ARRAY_EACH (state, &engine->open) {
        if ((*state)->preparing == STEP_TAKEN && (*state)->job->problem == problem)
            return true;
    }
    return false;
}

static enum work_kind work_in(const struct engine *engine, struct job_state *state)
{
    if (state->cancelled)
        return WORK_NONE;
    if (state->building == STEP_OPEN)
        return state->job->task ? WORK_TASK : WORK_BUILD;
    if (state->preparing == STEP_OPEN && !is_being_prepared(engine, state->job->problem))
        return WORK_PREPARE;
    if (job_state_needs_diagnosis(state))
        return WORK_DIAGNOSE;
    if (job_state_has_cases(state))
        return WORK_CASES;
    return job_state_has_checks(state) ? WORK_CHECK : WORK_NONE;
}

static struct job_state *open_next_job_state(struct engine *engine)
{
    bool has_room = engine->open.count < OPEN_JOBS_FOR_EACH_WORKER * engine->threads.count;
    struct job *job = has_room ? STAILQ_FIRST(&engine->waiting) : NULL;
    if (!job)
        return NULL;
    STAILQ_REMOVE_HEAD(&engine->waiting, link);
    struct job_state *state = xcalloc(1, sizeof *state);
    state->job = job;
    state->preparing = job->task ? STEP_DONE : STEP_OPEN;
    ARRAY_PUSH(&engine->open, state);
    return state;
}

static struct job_state *find_job_state(const struct engine *engine, bool may_be_busy)
{
    ARRAY_EACH (state, &engine->open) {
        if ((may_be_busy || (*state)->workers == 0) && work_in(engine, *state) != WORK_NONE)
            return *state;
    }
    return NULL;
}

static struct job_state *choose_job_state(struct engine *engine, struct job_state *current)
{
    if (current && work_in(engine, current) != WORK_NONE)
        return current;
    struct job_state *state = find_job_state(engine, false);
    if (!state)
        state = open_next_job_state(engine);
    return state ? state : find_job_state(engine, true);
}

static void set_cancelled(struct pool_thread *thread, bool cancelled)
{
    eventfd_t count;
    if (cancelled && !thread->cancelled)
        eventfd_write(thread->cancel, 1);
    else if (!cancelled && thread->cancelled)
        eventfd_read(thread->cancel, &count);
    thread->cancelled = cancelled;
}

/* A cancel that was meant for the thread's last piece of work must not end this one. */
static void begin_work(struct pool_thread *thread)
{
    set_cancelled(thread, false);
    pthread_mutex_unlock(&thread->engine->lock);
    pthread_rwlock_rdlock(&thread->engine->shared.quiet);
}

static void end_work(struct pool_thread *thread)
{
    pthread_rwlock_unlock(&thread->engine->shared.quiet);
    pthread_mutex_lock(&thread->engine->lock);
}

static void settle(struct pool_thread *thread, struct job_state *state)
{
    struct engine *engine = thread->engine;
    if (state->settling)
        return;
    state->settling = true;
    for (struct case_result result; !state->cancelled && job_state_next_result(state, &result);) {
        begin_work(thread);
        job_state_tally_take(state, &thread->worker, &result);
        end_work(thread);
        job_state_advance(state);
        ARRAY_EACH (other, &engine->threads) {
            if ((*other)->state == state && (*other)->on_cases &&
                (*other)->last_use < state->needed)
                set_cancelled(*other, true);
        }
    }
    state->settling = false;
    if (job_state_has_checks(state))
        pthread_cond_broadcast(&engine->work_appeared);
}

static void do_cases(struct pool_thread *thread, struct job_state *state)
{
    AUTO(batch) batch = {0};
    job_state_take_cases(state, &batch);
    thread->last_use = job_state_last_use(state, &batch);
    thread->on_cases = true;
    begin_work(thread);
    batch_judge(&batch, &thread->worker, &state->submission, job_state_circumstances(state));
    end_work(thread);
    thread->on_cases = false;
    job_state_file(state, &batch);
    settle(thread, state);
}

static void do_step(struct pool_thread *thread, struct job_state *state, enum work_kind work)
{
    struct engine *engine = thread->engine;
    struct job *job = state->job;
    enum step_state *step = work == WORK_PREPARE ? &state->preparing : &state->building;
    *step = STEP_TAKEN;
    begin_work(thread);
    if (work == WORK_PREPARE)
        job_state_prepare(state, &thread->worker);
    else if (work == WORK_BUILD)
        job_state_build(state, &thread->worker);
    else if (job->task(job, &thread->worker, &job->error) < 0 && !error_is_cancel(&job->error))
        worker_drop_sandboxes(&thread->worker);
    end_work(thread);
    *step = STEP_DONE;

    if (!job->task && !state->cancelled && state->preparing == STEP_DONE &&
        state->building == STEP_DONE)
        job_state_open(state);
    pthread_cond_broadcast(&engine->work_appeared);
}

static void do_check(struct pool_thread *thread, struct job_state *state)
{
    size_t index = state->checks_taken++;
    AUTO(error) error = {0};
    begin_work(thread);
    int status = job_state_check(state, &thread->worker, index, &error);
    end_work(thread);
    if (status < 0)
        job_state_fail_check(state, index, &error);
}

static void do_diagnosis(struct pool_thread *thread, struct job_state *state)
{
    state->diagnosing = STEP_TAKEN;
    begin_work(thread);
    job_state_diagnose(state, &thread->worker);
    end_work(thread);
    state->diagnosing = STEP_DONE;
}

void pool_finish_job(struct engine *engine, struct job *job)
{
    STAILQ_INSERT_TAIL(&engine->finished, job, link);
    eventfd_write(engine->finished_count, 1);
}

static void retire_if_finished(struct engine *engine, struct job_state *state)
{
    if (!job_state_is_finished(state))
        return;
    size_t kept = 0;
    ARRAY_EACH (other, &engine->open) {
        if (*other != state)
            engine->open.items[kept++] = *other;
    }
    engine->open.count = kept;
    ARRAY_EACH (thread, &engine->threads) {
        if ((*thread)->state == state)
            (*thread)->state = NULL;
    }
    struct job *job = state->job;
    job_state_close(state, &engine->shared);
    pool_finish_job(engine, job);
    pthread_cond_broadcast(&engine->work_appeared);
}

void pool_cancel_open_job(struct engine *engine, struct job_state *state)
{
    state->cancelled = true;
    ARRAY_EACH (thread, &engine->threads) {
        if ((*thread)->state == state)
            set_cancelled(*thread, true);
    }
    retire_if_finished(engine, state);
}

void *pool_thread_main(void *argument)
{
    struct pool_thread *thread = argument;
    struct engine *engine = thread->engine;
    sandbox_host_settle(engine->shared.host, thread->number);
    pthread_mutex_lock(&engine->lock);
    while (!engine->closing) {
        struct job_state *state = thread->state = choose_job_state(engine, thread->state);
        if (!state) {
            pthread_cond_wait(&engine->work_appeared, &engine->lock);
            continue;
        }
        enum work_kind work = work_in(engine, state);
        state->workers++;
        if (work == WORK_CASES)
            do_cases(thread, state);
        else if (work == WORK_CHECK)
            do_check(thread, state);
        else if (work == WORK_DIAGNOSE)
            do_diagnosis(thread, state);
        else
            do_step(thread, state, work);
        state->workers--;
        retire_if_finished(engine, state);
    }
    pthread_mutex_unlock(&engine->lock);
    worker_drop_sandboxes(&thread->worker);
    return NULL;
}
