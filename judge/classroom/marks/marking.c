/* The rules for one mark. */
#include "classroom/marks/marking.h"

#include "base/map.h"
#include "base/text.h"

/* A problem without secret cases goes by its samples. */
static double share_passed(const struct result *result, const struct problem *problem)
{
    AUTO(map) samples = {0};
    ARRAY_EACH (test, &problem->cases) {
        if (test->sample)
            map_put(&samples, test->name, 0);
    }
    size_t secret = problem->cases.count - samples.count;
    size_t passed = 0;
    ARRAY_EACH (item, &result->cases)
        passed +=
            item->verdict == VERDICT_AC && (secret == 0 || !map_get(&samples, item->name, NULL));
    return (double)passed / (double)(secret > 0 ? secret : problem->cases.count);
}

static bool gives_partial_score(const struct problem *problem, const struct policy *policy)
{
    return !problem->scoring && !policy->all_or_nothing;
}

double marking_score(const struct result *result, const struct problem *problem,
                     const struct policy *policy)
{
    if (isnan(result->score) || !gives_partial_score(problem, policy))
        return result->score;
    return result->max_score * share_passed(result, problem);
}

bool marking_is_full(const struct result *result)
{
    return result->verdict == VERDICT_AC &&
           (result->score >= result->max_score || isinf(result->max_score));
}

static void set_score(struct result *result, double score)
{
    result->score = score;
    ARRAY_EACH (group, &result->groups) {
        if (text_equal(group->name, "secret"))
            group->score = result->score;
    }
}

void marking_withhold(struct mark *mark, enum mark_status status, const char *reason)
{
    mark->status = status;
    mark->score = NO_SCORE;
    replace_take(&mark->reason, xstrdup(reason));
}

void marking_assess(struct mark *mark, struct result *result, const struct problem *problem,
                    const struct policy *policy)
{
    mark->verdict = result->verdict;
    if (isnan(result->score)) {
        marking_withhold(mark, MARK_NEEDS_REVIEW,
                         result->message ? result->message : "the problem gave it no score");
        return;
    }
    if (gives_partial_score(problem, policy))
        set_score(result, marking_score(result, problem, policy));
    mark->status = MARK_GRADED;
    mark->score = result->score;
    replace_take(&mark->unmet_check, xstrdup(result->unmet_check));
    ARRAY_EACH (item, &result->cases) {
        if (item->stray_exit)
            mark->stray_exit = policy->leniency.stray_exit;
        if (item->extra_text)
            mark->extra_text = policy->leniency.extra_text;
        mark->needs_last_newline |= item->needs_last_newline;
    }
    if (result->clock_unshifted && result->score < result->max_score)
        marking_withhold(mark, MARK_NEEDS_REVIEW,
                         "it lost points in repeated runs whose clock could not be shifted, so "
                         "they may all have had one seed");
}

void marking_doubt(struct mark *mark, const char *doubt)
{
    if (!doubt || mark->status != MARK_GRADED)
        return;
    AUTO_FREE char *reason =
        xasprintf("it scores %g, but %s", score_rounded(mark->score, 2), doubt);
    marking_withhold(mark, MARK_NEEDS_REVIEW, reason);
}

void marking_doubt_program(struct mark *mark, const struct candidate_program *candidate,
                           const struct result *result, const struct problem *problem)
{
    if (mark->status != MARK_GRADED)
        return;
    bool got_nothing = mark->score <= 0 || share_passed(result, problem) == 0;
    marking_doubt(mark, program_doubts_raise(&candidate->doubts, result, got_nothing));
    bool function_shares_the_fault = !candidate->function_apart && result->verdict == VERDICT_CE;
    if (got_nothing && !function_shares_the_fault)
        marking_doubt(mark, candidate->uncalled_function);
    mark->flagged |= mark->status == MARK_GRADED && candidate->function_apart;
}

static double standing(const struct mark *mark, double max_score)
{
    double score = mark->status == MARK_GRADED ? mark->score : nextafter(max_score, 0);
    return score * (1 - mark->lateness.penalty_percent / 100);
}

bool marking_prefers(const struct mark *candidate, const struct mark *best, double max_score)
{
    return standing(candidate, max_score) >= standing(best, max_score);
}

/* Work that is missing does not wait for its rubric. */
static void add_rubric(struct mark *mark, const struct marked_problem *problem)
{
    AUTO(strlist) unmarked = {0};
    for (size_t i = 0; i < problem->rubric.count; i++) {
        if (isnan(override_rubric_score(&mark->override, i)))
            strlist_add(&unmarked, problem->rubric.items[i].name);
        else
            mark->score += override_rubric_score(&mark->override, i);
    }
    if (unmarked.count == 0 || mark->status != MARK_GRADED)
        return;
    AUTO_FREE char *names = strlist_join(&unmarked, ", ");
    mark->status = MARK_UNMARKED;
    replace_take(&mark->reason, xasprintf("not marked yet: %s", names));
}

static void settle(struct mark *mark, const struct mark_sheet *sheet,
                   const struct marked_problem *problem, const struct class_marks *marks)
{
    const struct override *override = &mark->override;
    const struct deadline *extension = mark_extension(mark, sheet);
    if (extension->set && mark->lateness.late)
        mark->lateness = lateness_of(&mark->arrival, &marks->late, extension);

    if (!isnan(override->score)) {
        mark->status = MARK_GRADED;
        mark->score = override->score;
    } else if (mark_awaits_regrade(mark, sheet)) {
        marking_withhold(
            mark, MARK_NEEDS_REVIEW,
            "the teacher has changed which work counts, and that has not been judged yet");
    } else if (mark->status == MARK_MISSING && marks->missing_is_zero && extension->set) {
        marking_withhold(mark, MARK_NEEDS_REVIEW,
                         "there is an extension, so the work may still come");
    } else {
        if (mark->status == MARK_MISSING && marks->missing_is_zero)
            mark->score = 0;
        add_rubric(mark, problem);
    }
    if (override->adjust_by != 0 && !isnan(mark->score))
        mark->score = score_adjusted(fmin(mark->score, problem->max_score), override->adjust_by);
}

void marking_settle(struct mark_sheet *sheet, const struct class_marks *marks)
{
    for (size_t i = 0; i < sheet->marks.count; i++)
        settle(&sheet->marks.items[i], sheet, &marks->problems.items[i], marks);
    mark_sheet_add_up(sheet, marks);
}
