/* What the tasks of verifying and generating have in common. */
#pragma once

#include "engine/run/package_tool.h"
#include "model/verification.h"
#include "package/package.h"

/* A task about one case. A larger struct may begin with one. Its job's error becomes a finding when
 * it is reported. */
struct verify_task {
    struct job job;
    const struct package *package;
    struct cache *cache;
    enum topic topic;
    struct findings findings;
    struct run_count runs;
};

bool verify_task_has_fault(const struct verify_task *task);

/* A tool's stderr as the end of a message: ": " and what message_of_tool makes of it, or nothing.
 */
char *verify_task_remark(const char *errors);

/* The tasks of one topic. Set the first three fields. */
struct verify_tasks {
    struct engine *engine;
    const struct package *package;
    enum topic topic;
    ARRAY(struct verify_task *) list;
};

/* Adds a TASK, and returns its zeroed struct of SIZE bytes, which begins with a verify_task. */
void *verify_tasks_add(struct verify_tasks *tasks, job_task *task, size_t size);

void verify_tasks_start(struct verify_tasks *tasks);
void verify_tasks_release(struct verify_tasks *tasks);

/* Adds what they found to VERIFICATION. Returns whether that is nothing. */
bool verify_tasks_collect(struct verify_tasks *tasks, struct verification *verification);

/* The same, and if there are some and all passed, adds this message. */
void verify_tasks_report(struct verify_tasks *tasks, struct verification *verification,
                         const char *format, ...) PRINTF_LIKE(3);
