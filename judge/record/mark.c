/* Writes the records of grade. */
#include "record/mark.h"

#include "record/record.h"

char *record_start_mark(const struct class_marks *marks, const struct mark_sheet *sheet,
                        size_t problem, const struct result *result)
{
    const struct mark *mark = &sheet->marks.items[problem];
    AUTO_FREE char *name = xstrdup(marks->problems.items[problem].name);
    struct result view = result ? *result : (struct result){0};
    double judged_score = view.verdict == VERDICT_NONE ? NO_SCORE : view.score;
    view.problem = name;
    if (view.verdict == VERDICT_NONE) {
        view.max_score = marks->problems.items[problem].max_score;
        view.message = mark->reason;
    } else {
        view.max_score += marked_problem_rubric_points(&marks->problems.items[problem]);
    }

    AUTO(json_writer) record = {0};
    record_begin_unscored(&record, &view);
    json_begin_object(&record, "student");
    json_put_text(&record, "name", sheet->name);
    json_put_text(&record, "id", sheet->id);
    json_end(&record);
    json_put_number(&record, "judged_score", judged_score);
    return buffer_take(&record.text);
}

void record_finish_mark(FILE *stream, const char *start, const struct mark_sheet *sheet,
                        size_t problem)
{
    const struct mark *mark = &sheet->marks.items[problem];
    AUTO(json_writer) record = {0};
    json_resume_object(&record, start);
    json_put_number(&record, "score", mark->score);
    json_put_text(&record, "status", mark_status_name(mark->status));
    json_put_text(&record, "reason", mark->status == MARK_GRADED ? NULL : mark->reason);
    json_put_bool(&record, "overridden",
                  !isnan(mark->override.score) || !isnan(sheet->override.score));
    json_put_bool(&record, "flagged", mark->flagged);
    json_put_bool(&record, "late", mark->lateness.late);
    json_put_number(&record, "penalty_percent", mark->lateness.penalty_percent);
    json_put_number(&record, "grade", sheet->grade);
    record_write(&record, stream);
}
