/* Starts errands about cases, and gathers what they found. */
#include "audit/inspection.h"

#include "engine/outcome.h"

struct inspection inspection_of(const struct agenda *agenda, const struct package *package,
                                enum topic topic, inspection_errand *errand)
{
    return (struct inspection){.task.job.errand = errand,
                               .package = package,
                               .cache = engine_cache(agenda->engine),
                               .topic = topic};
}

static void inspection_release(struct inspection *inspection)
{
    job_release(&inspection->task.job);
    findings_release(&inspection->findings);
}

static void inspection_report(struct inspection *inspection, struct review *review)
{
    const struct error *error = &inspection->task.job.error;
    if (error->kind != ERROR_NONE) {
        enum level level = error_means_skip(error)      ? LEVEL_SKIPPED
                           : error->kind == ERROR_INPUT ? LEVEL_FAULT
                                                        : LEVEL_ERROR;
        findings_add(&inspection->findings, inspection->topic, level, "%s", error->message);
    }
    review_adopt(review, &inspection->findings);
    review->runs.total += inspection->runs.total;
    review->runs.cached += inspection->runs.cached;
}

char *inspection_remark(const char *errors)
{
    AUTO_FREE char *line = errors ? outcome_line(errors) : NULL;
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
        inspection_release(*member);
        free(*member);
    }
    ARRAY_RELEASE(&convoy->members);
}

void convoy_report(struct convoy *convoy, struct review *review, const char *format, ...)
{
    bool passed = convoy->members.count > 0;
    ARRAY_EACH (member, &convoy->members) {
        inspection_report(*member, review);
        passed &= (*member)->findings.list.count == 0;
    }
    if (!passed)
        return;
    va_list arguments;
    va_start(arguments, format);
    ARRAY_PUSH(&review->findings.list,
               {convoy->members.items[0]->topic, LEVEL_PASSED, xvasprintf(format, arguments)});
    va_end(arguments);
}
