/* The owner's side of the pool: starts the threads, and hands jobs in and out. */
#include "engine/pool/pool.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/file.h"
#include "engine/pool/capacity.h"

static int add_thread(struct engine *engine, struct error *error)
{
    AUTO_FREE struct pool_thread *thread = xmalloc(sizeof *thread);
    AUTO_CLOSE int cancel = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    *thread = (struct pool_thread){.worker = {.shared = &engine->shared, .cancel = cancel},
                                   .engine = engine,
                                   .number = engine->threads.count,
                                   .cancel = cancel};
    if (cancel < 0 || (errno = pthread_create(&thread->id, NULL, pool_thread_main, thread)) != 0)
        return error_errno(error, "cannot start a worker");
    fd_take(&cancel);
    ARRAY_PUSH(&engine->threads, TAKE(thread));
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
        .finished_count = -1,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .work_appeared = PTHREAD_COND_INITIALIZER,
        .waiting = STAILQ_HEAD_INITIALIZER(engine->waiting),
        .finished = STAILQ_HEAD_INITIALIZER(engine->finished),
    };
    raise_descriptor_limit();
    int workers = options->workers > 0
                      ? options->workers
                      : capacity_workers(capacity_measure(), options->memory_bytes);
    int status = engine_shared_init(&engine->shared, options, error);
    if (status == 0 && (engine->finished_count = eventfd(0, EFD_CLOEXEC | EFD_SEMAPHORE)) < 0)
        status = error_errno(error, "cannot start a worker");
    pthread_mutex_lock(&engine->lock);
    for (int i = 0; i < workers && status == 0; i++)
        status = add_thread(engine, error);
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
    engine_abandon(engine);
    pthread_mutex_lock(&engine->lock);
    engine->closing = true;
    pthread_cond_broadcast(&engine->work_appeared);
    pthread_mutex_unlock(&engine->lock);

    ARRAY_EACH (thread, &engine->threads) {
        pthread_join((*thread)->id, NULL);
        fd_close(&(*thread)->cancel);
        free(*thread);
    }
    ARRAY_RELEASE(&engine->threads);
    ARRAY_RELEASE(&engine->open);
    fd_close(&engine->finished_count);
    engine_shared_release(&engine->shared);
    free(engine);
}

void engine_submit(struct engine *engine, struct job *job)
{
    problem_hold(job->problem);
    engine->counts.submitted++;
    pthread_mutex_lock(&engine->lock);
    STAILQ_INSERT_TAIL(&engine->waiting, job, link);
    pthread_cond_broadcast(&engine->work_appeared);
    pthread_mutex_unlock(&engine->lock);
}

static void cancel_waiting_job(struct engine *engine, struct job *job)
{
    STAILQ_REMOVE(&engine->waiting, job, job, link);
    error_set_cancelled(&job->error);
    pool_finish_job(engine, job);
}

void engine_cancel(struct engine *engine, struct job *job)
{
    pthread_mutex_lock(&engine->lock);
    const struct job *waiting = STAILQ_FIRST(&engine->waiting);
    while (waiting && waiting != job)
        waiting = STAILQ_NEXT(waiting, link);
    if (waiting)
        cancel_waiting_job(engine, job);
    for (size_t i = 0; i < engine->open.count; i++) {
        if (engine->open.items[i]->job == job)
            pool_cancel_open_job(engine, engine->open.items[i]);
    }
    pthread_mutex_unlock(&engine->lock);
}

void engine_cancel_all(struct engine *engine)
{
    pthread_mutex_lock(&engine->lock);
    while (!STAILQ_EMPTY(&engine->waiting))
        cancel_waiting_job(engine, STAILQ_FIRST(&engine->waiting));

    /* Backwards, since a job may leave the list. */
    for (size_t i = engine->open.count; i > 0; i--)
        pool_cancel_open_job(engine, engine->open.items[i - 1]);
    pthread_mutex_unlock(&engine->lock);
}

/* Waits for a finished job. Returns null if the engine is idle. */
static struct job *take_finished_job(struct engine *engine)
{
    eventfd_t one;
    if (engine->counts.returned == engine->counts.submitted)
        return NULL;
    if (TEMP_FAILURE_RETRY(eventfd_read(engine->finished_count, &one)) < 0)
        abort();
    pthread_mutex_lock(&engine->lock);
    struct job *job = STAILQ_FIRST(&engine->finished);
    STAILQ_REMOVE_HEAD(&engine->finished, link);
    pthread_mutex_unlock(&engine->lock);
    engine->counts.returned++;
    return job;
}

bool engine_step(struct engine *engine)
{
    struct job *job = take_finished_job(engine);
    if (!job)
        return false;
    const struct problem *problem = job->problem; /* on_done may free the job */
    if (job->on_done)
        job->on_done(job);
    problem_drop(problem);
    return true;
}

void engine_finish(struct engine *engine)
{
    while (engine_step(engine))
        continue;
}

void engine_abandon(struct engine *engine)
{
    engine_cancel_all(engine);
    for (const struct job *job; (job = take_finished_job(engine));)
        problem_drop(job->problem);
}

int engine_run(struct engine *engine, struct job *job, struct error *error)
{
    engine_submit(engine, job);
    engine_finish(engine);
    return job->error.kind == ERROR_NONE ? 0 : error_copy(error, &job->error);
}

int engine_poll_fd(const struct engine *engine)
{
    return engine->finished_count;
}

struct job_counts engine_job_counts(const struct engine *engine)
{
    return engine->counts;
}

size_t engine_workers(const struct engine *engine)
{
    return engine->threads.count;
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
