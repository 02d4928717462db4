/* Jobs that lead to other jobs. Many problems share one pool this way, and none waits for another.
 */
#pragma once

#include "engine/engine.h"
#include "report/text/progress.h"

/* A larger struct may begin with a task, and is then reached from the job or the task by a cast. */
struct task {
    struct job job;

    /* Called on the thread that runs agenda_finish. It may add tasks, this one too. May be null. */
    void (*on_done)(struct task *task);
};

struct agenda {
    struct engine *engine;
    struct progress *progress; /* may be null */
    size_t added;
    size_t done;
};

void agenda_add(struct agenda *agenda, struct task *task);

/* Returns once every task is done. LABEL is for the line of progress. */
void agenda_finish(struct agenda *agenda, const char *label);

/* A job that has not been started, for SUBMISSION, with the settings of MODEL. */
struct job job_like(const struct job *model, const struct program *submission, void *context);

/* Whether ERROR says only that this machine has no means to run a program. */
bool error_means_skip(const struct error *error);
