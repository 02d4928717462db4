/* Puts marks into words. */
#include "report/feedback_facts.h"

#include <string.h>

#include "base/text.h"
#include "model/quantity.h"

static void add_score(struct facts *facts, const char *label, double score, double most,
                      const struct override *override)
{
    if (isnan(score))
        facts_add(facts, label, "none yet");
    else
        facts_addf(facts, label, "%s%s", quantity_points(score, most).text,
                   isnan(override->score) ? "" : ", set by the teacher");
    if (!isnan(score) && override->adjust_by != 0)
        facts_addf(facts, override->adjust_by > 0 ? "Bonus" : "Deduction",
                   "%+g, which is included above", override->adjust_by);
}

static void add_words(struct facts *facts, const struct override *override)
{
    AUTO_FREE char *due = deadline_text(&override->due);
    facts_add(facts, "Comment", override->comment);
    if (due)
        facts_addf(facts, "Extension", "until %s", due);
}

static void add_rubric(struct facts *facts, const struct override *override,
                       const struct marked_problem *problem)
{
    for (size_t i = 0; i < problem->rubric.count; i++) {
        const struct marked_item *item = &problem->rubric.items[i];
        double given = override_rubric_score(override, i);
        facts_addf(facts, i == 0 ? "Rubric" : "", "%s: %s", item->name,
                   isnan(given) ? "not marked yet" : quantity_points(given, item->points).text);
    }
}

static void add_lateness(struct facts *facts, const struct lateness *lateness, bool waived)
{
    AUTO(buffer) text = {0};
    if (lateness->days > 0)
        buffer_printf(&text, "by %s%d day%s", lateness->days == 1 ? "up to " : "", lateness->days,
                      text_plural((size_t)lateness->days));
    else
        buffer_append_text(&text, "yes");
    if (lateness->penalty_percent > 0 && !waived)
        buffer_printf(&text, ", which costs %g%% of this score", lateness->penalty_percent);
    facts_add(facts, "Late", text.data);
}

void feedback_list_grade(const struct feedback *feedback, struct facts *facts)
{
    const struct mark_sheet *sheet = feedback->sheet;
    add_score(facts, "Grade", sheet->grade, feedback->marks->scale, &sheet->override);
    add_words(facts, &sheet->override);
}

void feedback_list_mark(const struct feedback *feedback, size_t problem, struct facts *facts)
{
    const struct marked_problem *marked = &feedback->marks->problems.items[problem];
    const struct mark *mark = &feedback->sheet->marks.items[problem];
    bool graded_by_teacher = !isnan(feedback->sheet->override.score);
    if (!isnan(mark->score) || !graded_by_teacher)
        add_score(facts, "Score", score_rounded(mark->score, 2), marked->max_score,
                  &mark->override);
    if (!graded_by_teacher && isnan(mark->override.score) && !isnan(mark->score))
        add_rubric(facts, &mark->override, marked);
    add_words(facts, &mark->override);
    if (mark->lateness.late)
        add_lateness(facts, &mark->lateness, graded_by_teacher);
    if (mark->status == MARK_MISSING)
        facts_add(facts, "Missing", mark->reason);

    /* The reason for a JE may quote a validator. */
    if (mark->status == MARK_NEEDS_REVIEW && !graded_by_teacher && mark->verdict != VERDICT_JE)
        facts_add(facts, "Review", mark->reason);
}

static int compare_comments(const void *a, const void *b)
{
    const struct line_comment *first = *(const struct line_comment *const *)a;
    const struct line_comment *second = *(const struct line_comment *const *)b;
    int order = strcmp(first->file, second->file);
    if (order == 0)
        order = (first->line > second->line) - (first->line < second->line);
    return order ? order : (first > second) - (first < second);
}

const struct line_comment **feedback_sort_comments(const struct override *override)
{
    size_t count = override->line_comments.count;
    const struct line_comment **sorted = xcalloc(count + 1, sizeof(const struct line_comment *));
    for (size_t i = 0; i < count; i++)
        sorted[i] = &override->line_comments.items[i];
    qsort(sorted, count, sizeof(const struct line_comment *), compare_comments);
    return sorted;
}
