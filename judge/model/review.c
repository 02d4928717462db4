/* Collecting and counting findings. */
#include "model/review.h"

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
    return level >= (strict ? LEVEL_WARNING : LEVEL_FAULT);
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

void review_release(struct review *review)
{
    free(review->path);
    findings_release(&review->findings);
    ARRAY_EACH (submission, &review->submissions) {
        result_release(&submission->result);
        free(submission->expected);
        strlist_release(&submission->reasons);
    }
    ARRAY_RELEASE(&review->submissions);
    margin_release(&review->below);
    margin_release(&review->above);
    *review = (struct review){0};
}

static char *with_users_path(const struct review *review, const char *message)
{
    const char *folder = review->problem->path;
    if (!folder || !text_starts_with(message, folder) || message[strlen(folder)] != '/')
        return xstrdup(message);
    const char *below = message + strlen(folder) + text_ends_with(review->path, "/");
    return xasprintf("%s%s", review->path, below);
}

void review_adopt(struct review *review, const struct findings *findings)
{
    ARRAY_EACH (finding, &findings->list) {
        AUTO_FREE char *message = with_users_path(review, finding->message);
        bool known = false;
        ARRAY_EACH (earlier, &review->findings.list)
            known |= earlier->topic == finding->topic && text_equal(earlier->message, message);
        if (!known)
            ARRAY_PUSH(&review->findings.list, {finding->topic, finding->level, TAKE(message)});
    }
}

struct review_totals reviews_total(const struct review *reviews, size_t count)
{
    struct review_totals totals = {0};
    for (const struct review *review = reviews; review < reviews + count; review++) {
        ARRAY_EACH (finding, &review->findings.list) {
            totals.checks[finding->level]++;
            totals.worst = MAX(totals.worst, finding->level);
        }
        ARRAY_EACH (submission, &review->submissions) {
            totals.submissions[submission->level]++;
            totals.worst = MAX(totals.worst, submission->level);
        }
        totals.runs.total += review->runs.total;
        totals.runs.cached += review->runs.cached;
    }
    return totals;
}
