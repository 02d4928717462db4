/* Slow work in a process of its own, so that marks can be saved meanwhile. */
#pragma once

#include "base/process.h"

/* A zeroed one is not running. */
struct background_task {
    pid_t pid;
    int output;         /* is readable when there is more to collect */
    struct buffer text; /* what it has written */
};

/* Runs a program, and collects its errors. */
MUST_CHECK int background_task_run(struct background_task *task, const struct strlist *argv,
                                   const char *folder, struct error *error);

/* Calls WORK in a copy of this process, which must have one thread, and collects what it appends to
 * TEXT. The copy ends with us. */
MUST_CHECK int background_task_fork(struct background_task *task,
                                    bool (*work)(void *context, struct buffer *text), void *context,
                                    struct error *error);

/* Returns whether it has ended, and if so sets *SUCCEEDED. It does not wait. */
bool background_task_collect(struct background_task *task, bool *succeeded);

/* Ends it with SIGNAL if it is running, and leaves it zeroed. */
void background_task_stop(struct background_task *task, int signal);
