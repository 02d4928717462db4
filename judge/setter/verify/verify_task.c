/* Starts errands about cases, and gathers what they found. */
#include "setter/verify/verify_task.h"

#include "engine/run/run_verdict.h"

struct verify_task verify_task_of(const struct agenda *agenda, const struct package *package,
                                  enum topic topic, verify_task_errand *errand)
{
    return (struct verify_task){.task.job.errand = errand,
                                .package = package,
                                .cache = engine_cache(agenda->engine),
                                .topic = topic};
}

static void verify_task_release(struct verify_task *verify_task)
{
    job_release(&verify_task->task.job);
    findings_release(&verify_task->findings);
}

static void verify_task_report(struct verify_task *verify_task, struct verification *verification)
{
    const struct error *error = &verify_task->task.job.error;
    if (error->kind != ERROR_NONE) {
        enum level level = error_means_skip(error)      ? LEVEL_SKIPPED
                           : error->kind == ERROR_INPUT ? LEVEL_FAULT
                                                        : LEVEL_ERROR;
        findings_add(&verify_task->findings, verify_task->topic, level, "%s", error->message);
    }
    verification_adopt(verification, &verify_task->findings);
    verification->runs.total += verify_task->runs.total;
    verification->runs.cached += verify_task->runs.cached;
}

char *verify_task_remark(const char *errors)
{
    AUTO_FREE char *line = errors ? message_first_line(errors) : NULL;
    return line ? xasprintf(": %s", line) : xstrdup("");
}

static void start_the_rest(struct task *leader)
{
    struct convoy *convoy = leader->job.context;
    for (size_t i = 1; i < convoy->members.count; i++)
        agenda_add(convoy->agenda, &convoy->members.items[i]->task);
}

void convoy_start(struct convoy *convoy)
{
    if (convoy->members.count == 0)
        return;
    struct task *leader = &convoy->members.items[0]->task;
    leader->job.context = convoy;
    leader->on_done = start_the_rest;
    agenda_add(convoy->agenda, leader);
}

void convoy_release(struct convoy *convoy)
{
    ARRAY_EACH (member, &convoy->members) {
        verify_task_release(*member);
        free(*member);
    }
    ARRAY_RELEASE(&convoy->members);
}

void convoy_report(struct convoy *convoy, struct verification *verification, const char *format,
                   ...)
{
    bool passed = convoy->members.count > 0;
    ARRAY_EACH (member, &convoy->members) {
        verify_task_report(*member, verification);
        passed &= (*member)->findings.list.count == 0;
    }
    if (!passed)
        return;
    va_list arguments;
    va_start(arguments, format);
    ARRAY_PUSH(&verification->findings.list,
               {convoy->members.items[0]->topic, LEVEL_PASSED, xvasprintf(format, arguments)});
    va_end(arguments);
}
