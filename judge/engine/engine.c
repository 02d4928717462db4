/* The pool: threads that each take the most useful task under one lock, and do it without.
 *
 * A worker stays with its submission, since it has a sandbox for it. When that has nothing left to
 * take, the worker starts another, and only when there is none does it join a busy one. So a class
 * costs one sandbox for each student, and a single submission still gets every core. */
#include "engine/engine.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#include "base/file.h"
#include "engine/pool/capacity.h"
#include "engine/pool/job_state.h"

/* Each open job state holds a build, so only so many are opened while they wait for a validator. */
enum {
    DOCKETS_FOR_EACH_WORKER = 4
};

enum task {
    TASK_NONE,
    TASK_ERRAND,
    TASK_PREPARE,
    TASK_BUILD,
    TASK_CASES,
    TASK_DIAGNOSE,
};

/* A thread of the pool. */
struct member {
    struct worker worker;
    struct engine *engine;
    pthread_t thread;
    size_t number;
    struct job_state *state; /* the one that it works for, or last did */
    bool on_cases;
    bool cancelled;
    size_t last_use; /* see job_state_last_use */
};

struct queue {
    ARRAY(struct job *) jobs;
    size_t head;
};

struct engine {
    struct engine_shared shared;
    ARRAY(struct member *) members;

    pthread_mutex_t lock;
    pthread_cond_t work_appeared;
    pthread_cond_t job_finished;
    struct queue waiting;
    struct queue finished;
    ARRAY(struct job_state *) dockets; /* in the order of submission */
    size_t uncollected;
    bool closing;
};

static struct job *dequeue(struct queue *queue)
{
    if (queue->head == queue->jobs.count) {
        queue->head = queue->jobs.count = 0;
        return NULL;
    }
    return queue->jobs.items[queue->head++];
}

/* A second worker would only wait for the first. */
static bool is_being_prepared(const struct engine *engine, const struct problem *problem)
{
    ARRAY_EACH (state, &engine->dockets) {
        if ((*state)->preparing == STEP_TAKEN && (*state)->job->problem == problem)
            return true;
    }
    return false;
}

static enum task task_in(const struct engine *engine, struct job_state *state)
{
    if (state->building == STEP_OPEN)
        return state->job->errand ? TASK_ERRAND : TASK_BUILD;
    if (state->preparing == STEP_OPEN && !is_being_prepared(engine, state->job->problem))
        return TASK_PREPARE;
    if (job_state_needs_diagnosis(state))
        return TASK_DIAGNOSE;
    return job_state_has_cases(state) ? TASK_CASES : TASK_NONE;
}

static struct job_state *open_next_job_state(struct engine *engine)
{
    bool has_room = engine->dockets.count < DOCKETS_FOR_EACH_WORKER * engine->members.count;
    struct job *job = has_room ? dequeue(&engine->waiting) : NULL;
    if (!job)
        return NULL;
    struct job_state *state = xcalloc(1, sizeof *state);
    state->job = job;
    state->preparing = job->errand ? STEP_DONE : STEP_OPEN;
    ARRAY_PUSH(&engine->dockets, state);
    return state;
}

static struct job_state *find_job_state(const struct engine *engine, bool may_be_busy)
{
    ARRAY_EACH (state, &engine->dockets) {
        if ((may_be_busy || (*state)->workers == 0) && task_in(engine, *state) != TASK_NONE)
            return *state;
    }
    return NULL;
}

static struct job_state *choose_job_state(struct engine *engine, struct job_state *current)
{
    if (current && task_in(engine, current) != TASK_NONE)
        return current;
    struct job_state *state = find_job_state(engine, false);
    if (!state)
        state = open_next_job_state(engine);
    return state ? state : find_job_state(engine, true);
}

static void begin_work(struct engine *engine)
{
    pthread_mutex_unlock(&engine->lock);
    pthread_rwlock_rdlock(&engine->shared.quiet);
}

static void end_work(struct engine *engine)
{
    pthread_rwlock_unlock(&engine->shared.quiet);
    pthread_mutex_lock(&engine->lock);
}

static void cancel(struct member *member)
{
    if (!member->cancelled)
        eventfd_write(member->worker.cancel, 1);
    member->cancelled = true;
}

static void settle(struct member *member, struct job_state *state)
{
    struct engine *engine = member->engine;
    if (state->settling)
        return;
    state->settling = true;
    for (struct case_result result; !engine->closing && job_state_next_result(state, &result);) {
        begin_work(engine);
        job_state_tally_take(state, &member->worker, &result);
        end_work(engine);
        job_state_advance(state);
        ARRAY_EACH (other, &engine->members) {
            if ((*other)->state == state && (*other)->on_cases &&
                (*other)->last_use < state->needed)
                cancel(*other);
        }
    }
    state->settling = false;
}

static void do_cases(struct member *member, struct job_state *state)
{
    AUTO(batch) batch = {0};
    job_state_take_cases(state, &batch);
    member->last_use = job_state_last_use(state, &batch);
    member->on_cases = true;
    begin_work(member->engine);
    batch_judge(&batch, &member->worker, &state->contestant,
                state->job->reuse_results ? &state->circumstances : NULL);
    end_work(member->engine);
    member->on_cases = false;

    eventfd_t count;
    if (member->cancelled)
        member->cancelled = eventfd_read(member->worker.cancel, &count) < 0;
    job_state_file(state, &batch);
    settle(member, state);
}

static void do_step(struct member *member, struct job_state *state, enum task task)
{
    struct engine *engine = member->engine;
    struct job *job = state->job;
    enum step_state *step = task == TASK_PREPARE ? &state->preparing : &state->building;
    *step = STEP_TAKEN;
    begin_work(engine);
    if (task == TASK_PREPARE)
        job_state_prepare(state, &member->worker);
    else if (task == TASK_BUILD)
        job_state_build(state, &member->worker);
    else if (job->errand(job, &member->worker, &job->error) < 0)
        worker_drop_sandboxes(&member->worker);
    end_work(engine);
    *step = STEP_DONE;

    if (!job->errand && state->preparing == STEP_DONE && state->building == STEP_DONE)
        job_state_open(state, &engine->shared);
    pthread_cond_broadcast(&engine->work_appeared);
}

static void do_diagnosis(struct member *member, struct job_state *state)
{
    state->diagnosing = STEP_TAKEN;
    begin_work(member->engine);
    job_state_diagnose(state, &member->worker);
    end_work(member->engine);
    state->diagnosing = STEP_DONE;
}

static void retire(struct engine *engine, struct job_state *state)
{
    size_t kept = 0;
    ARRAY_EACH (other, &engine->dockets) {
        if (*other != state)
            engine->dockets.items[kept++] = *other;
    }
    engine->dockets.count = kept;
    ARRAY_EACH (member, &engine->members) {
        if ((*member)->state == state)
            (*member)->state = NULL;
    }
    ARRAY_PUSH(&engine->finished.jobs, state->job);
    job_state_close(state, &engine->shared);
    pthread_cond_signal(&engine->job_finished);
    pthread_cond_broadcast(&engine->work_appeared);
}

static void *work(void *argument)
{
    struct member *member = argument;
    struct engine *engine = member->engine;
    sandbox_host_settle(engine->shared.host, member->number);
    pthread_mutex_lock(&engine->lock);
    while (!engine->closing) {
        struct job_state *state = member->state = choose_job_state(engine, member->state);
        if (!state) {
            pthread_cond_wait(&engine->work_appeared, &engine->lock);
            continue;
        }
        enum task task = task_in(engine, state);
        state->workers++;
        if (task == TASK_CASES)
            do_cases(member, state);
        else if (task == TASK_DIAGNOSE)
            do_diagnosis(member, state);
        else
            do_step(member, state, task);
        state->workers--;
        if (job_state_is_finished(state))
            retire(engine, state);
    }
    pthread_mutex_unlock(&engine->lock);
    worker_drop_sandboxes(&member->worker);
    return NULL;
}

static int add_member(struct engine *engine, struct error *error)
{
    AUTO_FREE struct member *member = xcalloc(1, sizeof *member);
    AUTO_CLOSE int cancel = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    member->engine = engine;
    member->number = engine->members.count;
    member->worker = (struct worker){.shared = &engine->shared, .cancel = cancel};
    if (cancel < 0 || (errno = pthread_create(&member->thread, NULL, work, member)) != 0)
        return error_errno(error, "cannot start a worker");
    fd_take(&cancel);
    ARRAY_PUSH(&engine->members, TAKE(member));
    return 0;
}

/* Each worker holds a score of descriptors, and each build of a package's program one. */
static void raise_descriptor_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

struct engine *engine_new(const struct engine_options *options, struct error *error)
{
    struct engine *engine = xmalloc(sizeof *engine);
    *engine = (struct engine){
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .work_appeared = PTHREAD_COND_INITIALIZER,
        .job_finished = PTHREAD_COND_INITIALIZER,
    };
    raise_descriptor_limit();
    int workers = options->workers > 0
                      ? options->workers
                      : capacity_workers(capacity_measure(), options->memory_bytes);
    int status = engine_shared_init(&engine->shared, options, error);
    pthread_mutex_lock(&engine->lock);
    for (int i = 0; i < workers && status == 0; i++)
        status = add_member(engine, error);
    pthread_mutex_unlock(&engine->lock);
    if (status == 0)
        return engine;
    engine_free(engine);
    return NULL;
}

void engine_free(struct engine *engine)
{
    if (!engine)
        return;
    pthread_mutex_lock(&engine->lock);
    engine->closing = true;
    ARRAY_EACH (member, &engine->members)
        cancel(*member);
    pthread_cond_broadcast(&engine->work_appeared);
    pthread_mutex_unlock(&engine->lock);

    ARRAY_EACH (member, &engine->members)
        pthread_join((*member)->thread, NULL);
    ARRAY_EACH (member, &engine->members) {
        fd_close(&(*member)->worker.cancel);
        free(*member);
    }
    ARRAY_EACH (state, &engine->dockets)
        job_state_close(*state, &engine->shared);
    ARRAY_RELEASE(&engine->members);
    ARRAY_RELEASE(&engine->dockets);
    ARRAY_RELEASE(&engine->waiting.jobs);
    ARRAY_RELEASE(&engine->finished.jobs);
    engine_shared_release(&engine->shared);
    free(engine);
}

void engine_submit(struct engine *engine, struct job *job)
{
    pthread_mutex_lock(&engine->lock);
    ARRAY_PUSH(&engine->waiting.jobs, job);
    engine->uncollected++;
    pthread_cond_broadcast(&engine->work_appeared);
    pthread_mutex_unlock(&engine->lock);
}

struct job *engine_collect(struct engine *engine)
{
    struct job *job = NULL;
    pthread_mutex_lock(&engine->lock);
    while (engine->uncollected > 0 && !(job = dequeue(&engine->finished)))
        pthread_cond_wait(&engine->job_finished, &engine->lock);
    engine->uncollected -= job != NULL;
    pthread_mutex_unlock(&engine->lock);
    return job;
}

int engine_run(struct engine *engine, struct job *job, struct error *error)
{
    engine_submit(engine, job);
    engine_collect(engine);
    return job->error.kind == ERROR_NONE ? 0 : error_copy(error, &job->error);
}

size_t engine_workers(const struct engine *engine)
{
    return engine->members.count;
}

const struct sandbox_host *engine_host(const struct engine *engine)
{
    return engine->shared.host;
}

const struct languages *engine_languages(const struct engine *engine)
{
    return &engine->shared.languages;
}

struct cache *engine_cache(const struct engine *engine)
{
    return engine->shared.cache;
}

void engine_list_dependencies(const struct engine *engine, struct stamps *files)
{
    ARRAY_EACH (file, &engine->shared.dependencies.files)
        stamps_put(files, file->path, file->stamp);
}

void job_release(struct job *job)
{
    error_release(&job->error);
    result_release(&job->result);
}
