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

bool class_marks_find_problem(const struct class_marks *marks, const char *name, size_t *problem)
{
    *problem = WHOLE_GRADE;
    for (size_t i = 0; i < marks->problems.count; i++) {
        if (text_equal(marks->problems.items[i].name, name))
            *problem = i;
    }
    return !name || *problem != WHOLE_GRADE;
}

const char *class_marks_problem_name(const struct class_marks *marks, size_t problem)
{
    return problem == WHOLE_GRADE ? NULL : marks->problems.items[problem].name;
}

struct override *mark_sheet_override(struct mark_sheet *sheet, size_t problem)
{
    return problem == WHOLE_GRADE ? &sheet->override : &sheet->marks.items[problem].override;
}

void mark_sheet_list_fields(const struct mark_sheet *sheet, const struct class_marks *marks,
                            size_t problem, struct facts *fields)
{
    const struct override *override =
        problem == WHOLE_GRADE ? &sheet->override : &sheet->marks.items[problem].override;
    AUTO_FREE char *due = deadline_text(&override->due);
    if (!isnan(override->score))
        facts_addf(fields, FIELD_GRADE, "%.15g", override->score);
    if (override->adjust_by != 0)
        facts_addf(fields, FIELD_ADJUST_BY, "%+.15g", override->adjust_by);
    if (override->attempt > 0)
        facts_addf(fields, FIELD_USE_ATTEMPT, "%zu", override->attempt);
    facts_add(fields, FIELD_USE_FILE, override->file);
    facts_add(fields, FIELD_DUE_AT, due);
    facts_add(fields, FIELD_COMMENT, override->comment);
    for (size_t i = 0; i < override->rubric.count; i++) {
        AUTO_FREE char *field =
            xasprintf(RUBRIC_PREFIX "%s", marks->problems.items[problem].rubric.items[i].name);
        if (!isnan(override->rubric.items[i]))
            facts_addf(fields, field, "%.15g", override->rubric.items[i]);
    }
    ARRAY_EACH (comment, &override->line_comments) {
        AUTO_FREE char *place = line_comment_place(comment);
        AUTO_FREE char *field = xasprintf(SOURCE_LINE_PREFIX "%s", place);
        facts_add(fields, field, comment->text);
    }
}

const struct deadline *mark_extension(const struct mark *mark, const struct mark_sheet *sheet)
{
    return mark->override.due.set ? &mark->override.due : &sheet->override.due;
}

char *mark_choices(const struct mark *mark, const struct mark_sheet *sheet)
{
    const struct override *override = &mark->override;
    AUTO_FREE char *due =
        mark->extension_chooses ? deadline_text(mark_extension(mark, sheet)) : NULL;
    if (override->attempt == 0 && !override->file && !due)
        return NULL;
    return xasprintf("%zu/%s/%s", override->attempt, due ? due : "",
                     override->file ? override->file : "");
}

bool mark_awaits_regrade(const struct mark *mark, const struct mark_sheet *sheet)
{
    AUTO_FREE char *choices = mark_choices(mark, sheet);
    return !text_equal(choices, mark->judged_with);
}

void mark_set_judged(struct mark *mark, const struct mark *judged)
{
    struct mark copy = *judged;
    copy.reason = xstrdup(judged->reason);
    copy.unmet_check = xstrdup(judged->unmet_check);
    copy.judged_with = xstrdup(judged->judged_with);
    copy.override = mark->override;
    mark->override = NO_OVERRIDE;
    mark_release(mark);
    *mark = copy;
}

void mark_release(struct mark *mark)
{
    override_release(&mark->override);
    free(TAKE(mark->unmet_check));
    free(TAKE(mark->reason));
    free(TAKE(mark->judged_with));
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
    override_release(&sheet->override);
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
    ARRAY_PUSH(
        &marks->sheets,
        {.name = xstrdup(name), .id = xstrdup(id), .override = NO_OVERRIDE, .grade = NO_SCORE});
    struct mark_sheet *sheet = ARRAY_LAST(&marks->sheets);
    strlist_add(&sheet->known_names, name);
    for (size_t i = 0; i < marks->problems.count; i++)
        ARRAY_PUSH(&sheet->marks,
                   {.status = MARK_MISSING, .score = NO_SCORE, .override = NO_OVERRIDE});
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
        free(rendered_result->work);
        source_files_release(&rendered_result->sources);
    }
    ARRAY_RELEASE(&rendered->all);
}

double score_rounded(double score, int decimals)
{
    double unit = pow(10, decimals);
    return floor(score * unit + 0.5 + 1e-7) / unit;
}

double score_adjusted(double score, double adjust_by)
{
    return score + adjust_by < 0 ? 0 : score + adjust_by;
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
        double most = 1 + fmax(mark->override.adjust_by, 0) / problem->max_score;
        double part = problem->weight * (share > most ? most : share < 0 ? 0 : share);
        weights += problem->weight;
        earned += part;
        lost += part * mark->lateness.penalty_percent / 100;
        if (urgency[mark->status] > urgency[sheet->status])
            sheet->status = mark->status;
    }
    double adjust_by = sheet->override.adjust_by;
    sheet->points =
        score_rounded(score_adjusted(marks->scale * earned / weights, adjust_by), marks->decimals);
    sheet->grade = score_rounded(
        score_adjusted(marks->scale * (earned - lost) / weights, adjust_by), marks->decimals);
    sheet->penalty = score_rounded(sheet->points - sheet->grade, marks->decimals);
    if (isnan(sheet->override.score))
        return;
    sheet->status = MARK_GRADED;
    sheet->grade = score_adjusted(sheet->override.score, adjust_by);
    sheet->penalty = NO_SCORE;
}

char *mark_sheet_title(const struct mark_sheet *sheet)
{
    if (text_equal(sheet->name, sheet->id))
        return xstrdup(sheet->name);
    return xasprintf("%s (%s)", sheet->name, sheet->id);
}
