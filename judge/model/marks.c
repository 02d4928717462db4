/* How marks add up to a grade. */
#include "model/marks.h"

#include "base/text.h"

const char *mark_status_name(enum mark_status status)
{
    static const char *const names[] = {"graded", "missing", "needs_review", "unmarked"};
    return names[status];
}

double marked_problem_rubric_points(const struct marked_problem *problem)
{
    double points = 0;
    ARRAY_EACH (item, &problem->rubric)
        points += item->points;
    return points;
}

double mark_rubric_score(const struct mark *mark, size_t index)
{
    return index < mark->rubric.count ? mark->rubric.items[index] : NO_SCORE;
}

void mark_set_rubric_score(struct mark *mark, size_t index, double score)
{
    while (mark->rubric.count <= index)
        ARRAY_PUSH(&mark->rubric, NO_SCORE);
    mark->rubric.items[index] = score;
}

void mark_release(struct mark *mark)
{
    ARRAY_RELEASE(&mark->rubric);
    free(TAKE(mark->unmet_check));
    free(TAKE(mark->reason));
    free(TAKE(mark->comment));
}

static void sheet_release(struct mark_sheet *sheet)
{
    ARRAY_EACH (mark, &sheet->marks)
        mark_release(mark);
    ARRAY_RELEASE(&sheet->marks);
    strlist_release(&sheet->known_ids);
    strlist_release(&sheet->known_names);
    free(sheet->name);
    free(sheet->id);
    free(sheet->group_with_id);
    free(sheet->doubt);
    free(sheet->feedback_path);
    free(sheet->comment);
}

void class_marks_release(struct class_marks *marks)
{
    ARRAY_EACH (sheet, &marks->sheets)
        sheet_release(sheet);
    ARRAY_RELEASE(&marks->sheets);
    ARRAY_EACH (problem, &marks->problems)
        ARRAY_RELEASE(&problem->rubric);
    ARRAY_RELEASE(&marks->problems);
}

struct mark_sheet *class_marks_add(struct class_marks *marks, const char *name, const char *id)
{
    ARRAY_PUSH(&marks->sheets,
               {.name = xstrdup(name), .id = xstrdup(id), .override = NO_SCORE, .grade = NO_SCORE});
    struct mark_sheet *sheet = ARRAY_LAST(&marks->sheets);
    strlist_add(&sheet->known_names, name);
    for (size_t i = 0; i < marks->problems.count; i++)
        ARRAY_PUSH(&sheet->marks,
                   {.status = MARK_MISSING, .score = NO_SCORE, .override = NO_SCORE});
    return sheet;
}

void class_marks_keep(struct class_marks *marks, size_t first, size_t end)
{
    for (size_t i = 0; i < marks->sheets.count; i++) {
        if (i < first || i >= end)
            sheet_release(&marks->sheets.items[i]);
        else
            marks->sheets.items[i - first] = marks->sheets.items[i];
    }
    marks->sheets.count = end - first;
}

void rendered_results_release(struct rendered_results *rendered)
{
    ARRAY_EACH (rendered_result, &rendered->all) {
        free(rendered_result->record);
        free(rendered_result->feedback);
    }
    ARRAY_RELEASE(&rendered->all);
}

double score_rounded(double score, int decimals)
{
    double unit = pow(10, decimals);
    return floor(score * unit + 0.5 + 1e-7) / unit;
}

void mark_sheet_add_up(struct mark_sheet *sheet, const struct class_marks *marks)
{
    static const int urgency[] = {
        [MARK_GRADED] = 0, [MARK_MISSING] = 1, [MARK_UNMARKED] = 2, [MARK_NEEDS_REVIEW] = 3};
    double weights = 0;
    double earned = 0; /* a mark without a score makes this NO_SCORE too */
    double lost = 0;
    sheet->status = MARK_GRADED;
    for (size_t i = 0; i < marks->problems.count; i++) {
        const struct marked_problem *problem = &marks->problems.items[i];
        const struct mark *mark = &sheet->marks.items[i];
        if (problem->weight == 0)
            continue;
        double share = mark->status == MARK_UNMARKED ? NO_SCORE : mark->score / problem->max_score;
        double part = problem->weight * (share > 1 ? 1 : share < 0 ? 0 : share);
        weights += problem->weight;
        earned += part;
        lost += part * mark->penalty_percent / 100;
        if (urgency[mark->status] > urgency[sheet->status])
            sheet->status = mark->status;
    }
    sheet->points = score_rounded(marks->scale * earned / weights, marks->decimals);
    sheet->grade = score_rounded(marks->scale * (earned - lost) / weights, marks->decimals);
    sheet->penalty = score_rounded(sheet->points - sheet->grade, marks->decimals);
    if (isnan(sheet->override))
        return;
    sheet->status = MARK_GRADED;
    sheet->grade = sheet->override;
    sheet->penalty = NO_SCORE;
}

char *mark_sheet_title(const struct mark_sheet *sheet)
{
    if (text_equal(sheet->name, sheet->id))
        return xstrdup(sheet->name);
    return xasprintf("%s (%s)", sheet->name, sheet->id);
}
