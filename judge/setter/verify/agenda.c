/* Collects jobs, and lets each say what comes next. */
#include "setter/verify/agenda.h"

#include "language/toolchain.h"

void agenda_add(struct agenda *agenda, struct task *task)
{
    agenda->added++;
    engine_submit(agenda->engine, &task->job);
}

void agenda_finish(struct agenda *agenda, const char *label)
{
    progress_count(agenda->progress, label, agenda->done, agenda->added, 0);
    for (struct job *job; (job = engine_collect(agenda->engine));) {
        struct task *task = (struct task *)job;
        if (task->on_done)
            task->on_done(task);
        progress_count(agenda->progress, label, ++agenda->done, agenda->added, 0);
    }
}

struct job job_like(const struct job *model, const struct program *submission, void *context)
{
    struct job job = *model;
    job.submission = submission;
    job.context = context;
    job.error = (struct error){0};
    job.result = (struct result){0};
    return job;
}

bool error_means_skip(const struct error *error)
{
    return error->code == TOOLCHAIN_MISSING || error->code == LANGUAGE_UNKNOWN;
}
