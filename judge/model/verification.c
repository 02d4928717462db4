/* Collecting and counting findings. */
#include "model/verification.h"

#include <string.h>
#include <sys/param.h>

#include "base/text.h"

const char *level_name(enum level level)
{
    static const char *const names[] = {"passed", "skipped", "warning", "fault", "error"};
    return names[level];
}

const char *topic_name(enum topic topic)
{
    static const char *const names[] = {"package", "generator", "inputs", "outputs", "timing"};
    return names[topic];
}

bool level_fails(enum level level, bool strict)
{
    return level >= (strict ? LEVEL_SKIPPED : LEVEL_FAULT);
}

void findings_release(struct findings *findings)
{
    ARRAY_EACH (finding, &findings->list)
        free(finding->message);
    ARRAY_RELEASE(&findings->list);
}

void findings_add(struct findings *findings, enum topic topic, enum level level, const char *format,
                  ...)
{
    va_list arguments;
    va_start(arguments, format);
    ARRAY_PUSH(&findings->list, {topic, level, xvasprintf(format, arguments)});
    va_end(arguments);
}

static void margin_release(struct margin *margin)
{
    free(margin->submission);
    free(margin->case_name);
}

void verification_release(struct verification *verification)
{
    free(verification->path);
    findings_release(&verification->findings);
    ARRAY_EACH (submission, &verification->submissions) {
        result_release(&submission->result);
        free(submission->expected);
        strlist_release(&submission->reasons);
    }
    ARRAY_RELEASE(&verification->submissions);
    margin_release(&verification->below);
    margin_release(&verification->above);
    *verification = (struct verification){0};
}

static char *with_users_path(const struct verification *verification, const char *message)
{
    const char *folder = verification->problem->path;
    if (!folder || !text_starts_with(message, folder) || message[strlen(folder)] != '/')
        return xstrdup(message);
    const char *below = message + strlen(folder) + text_ends_with(verification->path, "/");
    return xasprintf("%s%s", verification->path, below);
}

void verification_adopt(struct verification *verification, const struct findings *findings)
{
    ARRAY_EACH (finding, &findings->list) {
        AUTO_FREE char *message = with_users_path(verification, finding->message);
        bool known = false;
        ARRAY_EACH (earlier, &verification->findings.list) {
            if (earlier->topic != finding->topic || !text_equal(earlier->message, message))
                continue;
            earlier->level = MAX(earlier->level, finding->level);
            known = true;
        }
        if (!known)
            ARRAY_PUSH(&verification->findings.list,
                       {finding->topic, finding->level, TAKE(message)});
    }
}

struct verification_totals verifications_total(const struct verification *verifications,
                                               size_t count)
{
    struct verification_totals totals = {0};
    for (const struct verification *verification = verifications;
         verification < verifications + count; verification++) {
        ARRAY_EACH (finding, &verification->findings.list) {
            totals.checks[finding->level]++;
            totals.worst = MAX(totals.worst, finding->level);
        }
        ARRAY_EACH (submission, &verification->submissions) {
            totals.submissions[submission->level]++;
            totals.worst = MAX(totals.worst, submission->level);
        }
        totals.runs.total += verification->runs.total;
        totals.runs.cached += verification->runs.cached;
    }
    return totals;
}
