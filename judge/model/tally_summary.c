/* The verdicts, scores and messages of the groups and of the whole, once the tally's walk is
 * over. */
#include <assert.h>

#include "model/tally_state.h"

#define SCORE_UNKNOWN "there is no score, as the checker gave points_info and no points"

static double max_score_of(const struct tally *tally, size_t index)
{
    const struct group *group = group_at(tally, index);
    if (tally->problem->scoring)
        return tally->standings[index].unscored ? 0 : group->max_score;
    bool holds_the_points = group->parent == 0 && group->first_case < group->end_case &&
                            !tally->problem->cases.items[group->end_case - 1].sample;
    return index == 0 || holds_the_points ? PASS_FAIL_SCORE : 0;
}

static double score_of(const struct tally *tally, size_t index)
{
    struct grade grade = tally->standings[index].grade;
    if (tally->halt == VERDICT_JE || tally->score_unknown || !is_complete(tally, index))
        return NO_SCORE;
    if (!tally->problem->scoring)
        return grade.verdict == VERDICT_AC ? max_score_of(tally, index) : 0;
    /* A rejected legacy group passes its score up, but a rejected submission gets none. */
    if (index == 0 && tally->problem->rules.has_legacy_grading && grade.verdict != VERDICT_AC)
        return 0;
    return grade.score;
}

static enum verdict verdict_of(const struct tally *tally, size_t index)
{
    const struct standing *standing = &tally->standings[index];
    if (standing->barred || standing->observed == VERDICT_NONE ||
        standing->grade.verdict == VERDICT_NONE)
        return standing->observed;
    return standing->grade.verdict;
}

static char *message_of(const struct tally *tally, size_t index, enum verdict verdict)
{
    const struct group *group = group_at(tally, index);
    const struct standing *standing = &tally->standings[index];
    if (group->first_case == group->end_case)
        return xstrdup("not run: it has no cases");
    if (standing->chosen_cases == 0)
        return xstrdup("not run: none of its cases was chosen");
    if (standing->barred)
        return xasprintf("not %s: %s", verdict == VERDICT_NONE ? "run" : "counted",
                         standing->barrier_reason);
    if (verdict == VERDICT_NONE && tally->halt == VERDICT_CE)
        return xstrdup("not run: the submission did not compile");
    if (verdict == VERDICT_NONE && tally->halt == VERDICT_JE)
        return xstrdup("not run: judging ended with an error");
    if (verdict == VERDICT_NONE)
        return xstrdup("not run: its groups require others to pass first");
    bool has_one_case = group->end_case - group->first_case == 1 &&
                        tally->problem->cases.items[group->first_case].group == index;
    if (has_one_case && standing->observed != VERDICT_NONE)
        return xstrdup(tally->result->cases.items[standing->last_result].message);
    return NULL;
}

void tally_finish(struct tally *tally)
{
    assert(tally->next_case == tally->problem->cases.count);
    struct result *result = tally->result;
    if (tally->halt == VERDICT_JE) {
        for (size_t open = tally->open_group; open != NO_GROUP;
             open = group_at(tally, open)->parent)
            tally->standings[open].observed = tally->standings[open].grade.verdict = VERDICT_JE;
    }
    for (size_t index = 1; index < tally->problem->groups.count; index++) {
        enum verdict verdict = verdict_of(tally, index);
        ARRAY_PUSH(&result->groups, {.name = xstrdup(group_at(tally, index)->name),
                                     .verdict = verdict,
                                     .score = score_of(tally, index),
                                     .max_score = max_score_of(tally, index),
                                     .message = message_of(tally, index, verdict)});
    }

    const struct standing *root = &tally->standings[0];
    bool halted = tally->halt != VERDICT_NONE;
    result->verdict = halted ? tally->halt : root->observed;
    result->aggregate_verdict = halted ? tally->halt : root->grade.verdict;
    result->score = result->verdict == VERDICT_NONE ? NO_SCORE : score_of(tally, 0);
    result->max_score = max_score_of(tally, 0);
    result->scoring = tally->problem->scoring;
    result->complete = is_complete(tally, 0);
    result->chosen_cases = root->chosen_cases;
    if (tally->score_unknown)
        strlist_add(&result->notes, SCORE_UNKNOWN);
    if (halted)
        replace_take(&result->message, xstrdup(tally->halt_message));
    else if (tally->score_unknown)
        replace_take(&result->message, xstrdup(SCORE_UNKNOWN));
    else if (tally->first_failure != NO_CASE)
        replace_take(&result->message, describe_failure(result_failure(result)));
}
