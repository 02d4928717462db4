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
#include "engine/capacity.h"
#include "engine/docket.h"

/* Each open docket holds a build, so only so many are opened while they wait for a validator. */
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
    struct docket *docket; /* the one that it works for, or last did */
    bool on_cases;
    bool cancelled;
    size_t last_use; /* see docket_last_use */
};

struct queue {
    ARRAY(struct job *) jobs;
    size_t head;
};

struct engine {
    struct facilities facilities;
    ARRAY(struct member *) members;

    pthread_mutex_t lock;
    pthread_cond_t work_appeared;
    pthread_cond_t job_finished;
    struct queue waiting;
    struct queue finished;
    ARRAY(struct docket *) dockets; /* in the order of submission */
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
    ARRAY_EACH (docket, &engine->dockets) {
        if ((*docket)->preparing == STEP_TAKEN && (*docket)->job->problem == problem)
            return true;
    }
    return false;
}

static enum task task_in(const struct engine *engine, struct docket *docket)
{
    if (docket->building == STEP_OPEN)
        return docket->job->errand ? TASK_ERRAND : TASK_BUILD;
    if (docket->preparing == STEP_OPEN && !is_being_prepared(engine, docket->job->problem))
        return TASK_PREPARE;
    if (docket_needs_diagnosis(docket))
        return TASK_DIAGNOSE;
    return docket_has_cases(docket) ? TASK_CASES : TASK_NONE;
}

static struct docket *open_next_docket(struct engine *engine)
{
    bool has_room = engine->dockets.count < DOCKETS_FOR_EACH_WORKER * engine->members.count;
    struct job *job = has_room ? dequeue(&engine->waiting) : NULL;
    if (!job)
        return NULL;
    struct docket *docket = xcalloc(1, sizeof *docket);
    docket->job = job;
    docket->preparing = job->errand ? STEP_DONE : STEP_OPEN;
    ARRAY_PUSH(&engine->dockets, docket);
    return docket;
}

static struct docket *find_docket(const struct engine *engine, bool may_be_busy)
{
    ARRAY_EACH (docket, &engine->dockets) {
        if ((may_be_busy || (*docket)->workers == 0) && task_in(engine, *docket) != TASK_NONE)
            return *docket;
    }
    return NULL;
}

static struct docket *choose_docket(struct engine *engine, struct docket *current)
{
    if (current && task_in(engine, current) != TASK_NONE)
        return current;
    struct docket *docket = find_docket(engine, false);
    if (!docket)
        docket = open_next_docket(engine);
    return docket ? docket : find_docket(engine, true);
}

static void begin_work(struct engine *engine)
{
    pthread_mutex_unlock(&engine->lock);
    pthread_rwlock_rdlock(&engine->facilities.quiet);
}

static void end_work(struct engine *engine)
{
    pthread_rwlock_unlock(&engine->facilities.quiet);
    pthread_mutex_lock(&engine->lock);
}

static void cancel(struct member *member)
{
    if (!member->cancelled)
        eventfd_write(member->worker.cancel, 1);
    member->cancelled = true;
}

static void settle(struct member *member, struct docket *docket)
{
    struct engine *engine = member->engine;
    if (docket->settling)
        return;
    docket->settling = true;
    for (struct case_result result; !engine->closing && docket_next_result(docket, &result);) {
        begin_work(engine);
        docket_tally_take(docket, &member->worker, &result);
        end_work(engine);
        docket_advance(docket);
        ARRAY_EACH (other, &engine->members) {
            if ((*other)->docket == docket && (*other)->on_cases &&
                (*other)->last_use < docket->needed)
                cancel(*other);
        }
    }
    docket->settling = false;
}

static void do_cases(struct member *member, struct docket *docket)
{
    AUTO(batch) batch = {0};
    docket_take_cases(docket, &batch);
    member->last_use = docket_last_use(docket, &batch);
    member->on_cases = true;
    begin_work(member->engine);
    batch_judge(&batch, &member->worker, &docket->contestant,
                docket->job->reuse_results ? &docket->circumstances : NULL);
    end_work(member->engine);
    member->on_cases = false;

    eventfd_t count;
    if (member->cancelled)
        member->cancelled = eventfd_read(member->worker.cancel, &count) < 0;
    docket_file(docket, &batch);
    settle(member, docket);
}

static void do_step(struct member *member, struct docket *docket, enum task task)
{
    struct engine *engine = member->engine;
    struct job *job = docket->job;
    enum step_state *state = task == TASK_PREPARE ? &docket->preparing : &docket->building;
    *state = STEP_TAKEN;
    begin_work(engine);
    if (task == TASK_PREPARE)
        docket_prepare(docket, &member->worker);
    else if (task == TASK_BUILD)
        docket_build(docket, &member->worker);
    else if (job->errand(job, &member->worker, &job->error) < 0)
        worker_drop_sandboxes(&member->worker);
    end_work(engine);
    *state = STEP_DONE;

    if (!job->errand && docket->preparing == STEP_DONE && docket->building == STEP_DONE)
        docket_open(docket, &engine->facilities);
    pthread_cond_broadcast(&engine->work_appeared);
}

static void do_diagnosis(struct member *member, struct docket *docket)
{
    docket->diagnosing = STEP_TAKEN;
    begin_work(member->engine);
    docket_diagnose(docket, &member->worker);
    end_work(member->engine);
    docket->diagnosing = STEP_DONE;
}

static void retire(struct engine *engine, struct docket *docket)
{
    size_t kept = 0;
    ARRAY_EACH (other, &engine->dockets) {
        if (*other != docket)
            engine->dockets.items[kept++] = *other;
    }
    engine->dockets.count = kept;
    ARRAY_EACH (member, &engine->members) {
        if ((*member)->docket == docket)
            (*member)->docket = NULL;
    }
    ARRAY_PUSH(&engine->finished.jobs, docket->job);
    docket_close(docket, &engine->facilities);
    pthread_cond_signal(&engine->job_finished);
    pthread_cond_broadcast(&engine->work_appeared);
}

static void *work(void *argument)
{
    struct member *member = argument;
    struct engine *engine = member->engine;
    sandbox_host_settle(engine->facilities.host, member->number);
    pthread_mutex_lock(&engine->lock);
    while (!engine->closing) {
        struct docket *docket = member->docket = choose_docket(engine, member->docket);
        if (!docket) {
            pthread_cond_wait(&engine->work_appeared, &engine->lock);
            continue;
        }
        enum task task = task_in(engine, docket);
        docket->workers++;
        if (task == TASK_CASES)
            do_cases(member, docket);
        else if (task == TASK_DIAGNOSE)
            do_diagnosis(member, docket);
        else
            do_step(member, docket, task);
        docket->workers--;
        if (docket_is_finished(docket))
            retire(engine, docket);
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
    member->worker = (struct worker){.facilities = &engine->facilities, .cancel = cancel};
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
    int status = facilities_init(&engine->facilities, options, error);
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
    ARRAY_EACH (docket, &engine->dockets)
        docket_close(*docket, &engine->facilities);
    ARRAY_RELEASE(&engine->members);
    ARRAY_RELEASE(&engine->dockets);
    ARRAY_RELEASE(&engine->waiting.jobs);
    ARRAY_RELEASE(&engine->finished.jobs);
    facilities_release(&engine->facilities);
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
    return engine->facilities.host;
}

const struct languages *engine_languages(const struct engine *engine)
{
    return &engine->facilities.languages;
}

struct cache *engine_cache(const struct engine *engine)
{
    return engine->facilities.cache;
}

void engine_list_dependencies(const struct engine *engine, struct stamps *files)
{
    ARRAY_EACH (file, &engine->facilities.dependencies.files)
        stamps_put(files, file->path, file->stamp);
}

void job_release(struct job *job)
{
    error_release(&job->error);
    result_release(&job->result);
}
