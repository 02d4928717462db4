/* Starts tasks about cases, and gathers what they found. */
#include "setter/verify/verify_task.h"

#include "engine/run/run_verdict.h"

void *verify_tasks_add(struct verify_tasks *tasks, job_task *task, size_t size)
{
    struct verify_task *added = xcalloc(1, size);
    *added = (struct verify_task){.job.task = task,
                                  .package = tasks->package,
                                  .cache = engine_cache(tasks->engine),
                                  .topic = tasks->topic};
    ARRAY_PUSH(&tasks->list, added);
    return added;
}

static void verify_task_report(struct verify_task *task, struct verification *verification)
{
    const struct error *error = &task->job.error;
    if (error->kind != ERROR_NONE) {
        enum level level = error_means_skip(error)      ? LEVEL_SKIPPED
                           : error->kind == ERROR_INPUT ? LEVEL_FAULT
                                                        : LEVEL_ERROR;
        findings_add(&task->findings, task->topic, level, "%s", error->message);
    }
    verification_adopt(verification, &task->findings);
    verification->runs.total += task->runs.total;
    verification->runs.cached += task->runs.cached;
}

bool verify_task_has_fault(const struct verify_task *task)
{
    ARRAY_EACH (finding, &task->findings.list) {
        if (finding->level >= LEVEL_FAULT)
            return true;
    }
    return false;
}

char *verify_task_remark(const char *errors)
{
    AUTO_FREE char *line = errors ? message_of_tool(errors) : NULL;
    return line ? xasprintf(": %s", line) : xstrdup("");
}

static void start_the_rest(struct job *first)
{
    struct verify_tasks *tasks = first->context;
    for (size_t i = 1; i < tasks->list.count; i++)
        engine_submit(tasks->engine, &tasks->list.items[i]->job);
}

/* The first goes ahead and builds the programs that all need, so that the others do not hold
 * workers while they wait. */
void verify_tasks_start(struct verify_tasks *tasks)
{
    if (tasks->list.count == 0)
        return;
    struct job *first = &tasks->list.items[0]->job;
    first->context = tasks;
    first->on_done = start_the_rest;
    engine_submit(tasks->engine, first);
}

void verify_tasks_release(struct verify_tasks *tasks)
{
    ARRAY_EACH (task, &tasks->list) {
        job_release(&(*task)->job);
        findings_release(&(*task)->findings);
        free(*task);
    }
    ARRAY_RELEASE(&tasks->list);
}

bool verify_tasks_collect(struct verify_tasks *tasks, struct verification *verification)
{
    bool passed = true;
    ARRAY_EACH (task, &tasks->list) {
        verify_task_report(*task, verification);
        passed &= (*task)->findings.list.count == 0;
    }
    return passed;
}

void verify_tasks_report(struct verify_tasks *tasks, struct verification *verification,
                         const char *format, ...)
{
    if (!verify_tasks_collect(tasks, verification) || tasks->list.count == 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    ARRAY_PUSH(&verification->findings.list,
               {tasks->topic, LEVEL_PASSED, xvasprintf(format, arguments)});
    va_end(arguments);
}
