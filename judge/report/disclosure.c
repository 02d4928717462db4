/* Keeps secret cases secret.
 *
 * A program can put its input into its output, its stderr, its exit code, its time and its memory,
 * and a validator can put the answer into its messages. So none of these is copied. */
#include "report/disclosure.h"

#include <signal.h>

#include "base/map.h"

static const char *describe_crash(const struct case_result *item)
{
    switch (item->signal) {
    case 0:
        return item->stray_exit ? "the output is right, but the exit code is not 0"
                                : "the exit code is not 0, as after an uncaught exception";
    case SIGSEGV:
        return "it crashed: it used memory that is not its own, or its stack ran out";
    case SIGABRT:
        return "it aborted: a failed assertion, an uncaught exception or a damaged heap";
    case SIGFPE:
        return "it crashed with an arithmetic error, such as a division by zero";
    default:
        return "it crashed";
    }
}

static const char *describe(const struct case_result *item)
{
    if (item->verdict == VERDICT_RTE)
        return describe_crash(item);
    if (item->verdict == VERDICT_WA && item->extra_text)
        return "right apart from extra text";
    if (item->verdict == VERDICT_TLE && item->wall_clock)
        return "it slept or waited until the time was up";
    return NULL;
}

static struct case_result disclose_secret(const struct case_result *item)
{
    struct case_result shown = {
        .name = xstrdup(item->name),
        .verdict = item->verdict,
        .score = item->score,
        .message = xstrdup(describe(item)),
        .team_message = xstrdup(item->team_message),
    };
    if (item->evidence) {
        shown.evidence = xcalloc(1, sizeof *shown.evidence);
        shown.evidence->hint = xstrdup(item->evidence->hint);
        shown.evidence->diagnosis.text = xstrdup(item->evidence->diagnosis.secret_text);
    }
    return shown;
}

static void disclose_suggestion(struct suggestion *shown, const struct suggestion *suggestion,
                                struct disclosure disclosure)
{
    suggestion_release(shown);
    if (suggestion->edits.count > 0 && disclosure.fixes &&
        (disclosure.secret_cases || !suggestion->from_secret))
        suggestion_copy(shown, suggestion);
    else
        shown->text = xstrdup(suggestion->secret_text);
}

/* The message of a group that ran may be that of its only case. */
static void disclose_groups(struct result *shown, const struct result *result)
{
    ARRAY_EACH (group, &result->groups) {
        ARRAY_PUSH(&shown->groups,
                   {.name = xstrdup(group->name),
                    .verdict = group->verdict,
                    .score = group->score,
                    .max_score = group->max_score,
                    .message = group->verdict == VERDICT_NONE ? xstrdup(group->message) : NULL});
    }
}

static void disclose_checks(struct result *shown, const struct result *result, bool show_secret)
{
    ARRAY_EACH (check, &result->checks.all) {
        const char *open = check->public_message ? check->public_message : check->message;
        const char *message = show_secret ? check->message : check->hidden ? NULL : open;
        const char *name = show_secret ? check->name : check_result_public_name(check);
        ARRAY_PUSH(&shown->checks.all, {.name = xstrdup(name),
                                        .passed = check->passed,
                                        .score = check->score,
                                        .max_score = check->max_score,
                                        .message = xstrdup(message),
                                        .hidden = check->hidden,
                                        .hint = xstrdup(check->hint)});
    }
    shown->unmet_check = xstrdup(result->unmet_check);
}

void disclose(struct result *shown, const struct result *result, const struct problem *problem,
              struct disclosure disclosure, bool *open)
{
    bool show_secret = disclosure.secret_cases;
    *shown = (struct result){
        .submission = xstrdup(result->submission),
        .verdict = result->verdict,
        .score = result->score,
        .max_score = result->max_score,
        .scoring = result->scoring,
    };
    if (result->verdict == VERDICT_JE)
        return;
    if (result->verdict == VERDICT_CE) {
        shown->message = xstrdup(result->message);
        shown->compiler_output = xstrdup(result->compiler_output);
    }
    shown->source_note = xstrdup(result->source_note);
    disclose_groups(shown, result);
    disclose_checks(shown, result, show_secret);

    AUTO(map) open_names = {0};
    ARRAY_EACH (test, &problem->cases) {
        if (test->full_feedback)
            map_put(&open_names, test->name, 0);
    }
    ARRAY_EACH (item, &result->cases) {
        bool full = show_secret || map_get(&open_names, item->name, NULL);
        struct case_result copy;
        if (full)
            case_result_copy(&copy, item);
        else
            copy = disclose_secret(item);
        if (item->evidence)
            disclose_suggestion(&copy.evidence->diagnosis.suggestion,
                                &item->evidence->diagnosis.suggestion, disclosure);
        if (open)
            open[shown->cases.count] = full;
        ARRAY_PUSH(&shown->cases, copy);
    }
}
