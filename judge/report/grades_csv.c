/* Writes grades.csv. */
#include "report/grades_csv.h"

#include <sys/param.h>

#include "codec/csv.h"

char *grades_score_title(const char *problem)
{
    return xasprintf("%s_score", problem);
}

static void put_header(struct csv_writer *writer, const struct class_marks *marks)
{
    static const char *const titles[] = {"name",   "id",   "status",    "grade",
                                         "points", "late", "days_late", "penalty"};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        csv_put_text(writer, titles[i]);
    ARRAY_EACH (problem, &marks->problems) {
        AUTO_FREE char *score = grades_score_title(problem->name);
        AUTO_FREE char *verdict = xasprintf("%s_verdict", problem->name);
        csv_put_text(writer, score);
        csv_put_text(writer, verdict);
        ARRAY_EACH (item, &problem->rubric) {
            AUTO_FREE char *title = xasprintf("%s_" RUBRIC_PREFIX "%s", problem->name, item->name);
            csv_put_text(writer, title);
        }
    }
    csv_put_text(writer, "notes");
    csv_put_text(writer, "feedback");
    csv_end_row(writer);
}

/* PREFIX names the problem, if it is about one. */
static void note_entries(struct strlist *notes, const char *prefix, const struct override *override)
{
    AUTO_FREE char *due = deadline_text(&override->due);
    if (override->adjust_by != 0)
        strlist_addf(notes, "%sadjusted by %+g", prefix, override->adjust_by);
    if (due)
        strlist_addf(notes, "%sextension until %s", prefix, due);
}

static char *join_notes(const struct class_marks *marks, const struct mark_sheet *sheet)
{
    AUTO(strlist) notes = {0};
    if (!isnan(sheet->override.score))
        strlist_add(&notes, "grade overridden");
    note_entries(&notes, "", &sheet->override);
    for (size_t i = 0; i < marks->problems.count; i++) {
        const struct mark *mark = &sheet->marks.items[i];
        const char *problem = marks->problems.items[i].name;
        AUTO_FREE char *prefix = xasprintf("%s: ", problem);
        if (!isnan(mark->override.score))
            strlist_addf(&notes, "%s: score overridden", problem);
        else if (mark->status != MARK_GRADED)
            strlist_addf(&notes, "%s: %s", problem, mark->reason);
        note_entries(&notes, prefix, &mark->override);
        if (mark->unmet_check && isnan(mark->override.score))
            strlist_addf(&notes, "%s: the required check \"%s\" failed", problem,
                         mark->unmet_check);
        if (mark->flagged)
            strlist_addf(&notes, "%s: one of several programs was chosen", problem);
    }
    return strlist_join(&notes, " | ");
}

static void put_sheet(struct csv_writer *writer, const struct class_marks *marks,
                      const struct mark_sheet *sheet)
{
    bool late = false;
    int days_late = 0;
    ARRAY_EACH (mark, &sheet->marks) {
        late |= mark->lateness.late;
        days_late = MAX(days_late, mark->lateness.days);
    }
    csv_put_text(writer, sheet->name);
    csv_put_text(writer, sheet->id);
    csv_put_text(writer, mark_status_name(sheet->status));
    csv_put_number(writer, sheet->grade);
    csv_put_number(writer, sheet->points);
    csv_put_text(writer, late ? "yes" : NULL);
    csv_put_number(writer, days_late > 0 ? days_late : NO_SCORE);
    csv_put_number(writer, sheet->penalty);
    ARRAY_EACH (mark, &sheet->marks) {
        csv_put_number(writer, score_rounded(mark->score, GRADES_SCORE_DECIMALS));
        csv_put_text(writer, mark->verdict == VERDICT_NONE ? NULL : verdict_code(mark->verdict));
        for (size_t i = 0; i < marks->problems.items[mark - sheet->marks.items].rubric.count; i++)
            csv_put_number(writer, override_rubric_score(&mark->override, i));
    }
    AUTO_FREE char *notes = join_notes(marks, sheet);
    csv_put_text(writer, notes);
    csv_put_text(writer, sheet->feedback_path);
    csv_end_row(writer);
}

char *grades_csv(const struct class_marks *marks)
{
    AUTO(csv_writer) writer = {0};
    put_header(&writer, marks);
    ARRAY_EACH (sheet, &marks->sheets)
        put_sheet(&writer, marks, sheet);
    return buffer_take(&writer.text);
}
