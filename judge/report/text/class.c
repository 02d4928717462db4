/* Lays out the summary of a class: first how it went, and last what the teacher has to do. */
#include "report/text/class.h"

#include "base/text.h"
#include "codec/escape.h"
#include "model/quantity.h"
#include "report/text/page.h"

void class_summary_release(struct class_summary *summary)
{
    free(TAKE(summary->overrides));
    strlist_release(&summary->strays);
    strlist_release(&summary->strangers);
    strlist_release(&summary->groups);
    strlist_release(&summary->changes);
    strlist_release(&summary->gradebook);
    strlist_release(&summary->similar);
    strlist_release(&summary->upload);
    strlist_release(&summary->conflicts);
}

static void put_list(struct page *page, const char *label, enum tone tone,
                     const struct strlist *lines)
{
    ARRAY_EACH (line, lines) {
        page_put(page, tone, "%s", line == lines->items ? label : "");
        page_pad(page, PAGE_LABEL_COLUMNS);
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s", *line);
    }
}

static size_t count_status(const struct class_marks *marks, enum mark_status status)
{
    size_t count = 0;
    ARRAY_EACH (sheet, &marks->sheets)
        count += sheet->status == status;
    return count;
}

static void put_headline(struct page *page, const struct class_marks *marks)
{
    size_t review = count_status(marks, MARK_NEEDS_REVIEW);
    size_t missing = count_status(marks, MARK_MISSING);
    page_put(page, TONE_STRONG, "Graded %zu of %zu student%s", count_status(marks, MARK_GRADED),
             marks->sheets.count, text_plural(marks->sheets.count));
    if (review > 0)
        page_put(page, TONE_WARNING, ", %zu need%s review", review, review == 1 ? "s" : "");
    if (count_status(marks, MARK_UNMARKED) > 0)
        page_put(page, TONE_WARNING, ", %zu unmarked", count_status(marks, MARK_UNMARKED));
    if (missing > 0)
        page_put(page, TONE_WARNING, ", %zu missing", missing);
    page_end_line(page);
}

static int compare_grades(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void put_grades(struct page *page, const struct class_marks *marks)
{
    AUTO_FREE double *grades = xcalloc(marks->sheets.count, sizeof *grades);
    size_t count = 0;
    double sum = 0;
    ARRAY_EACH (sheet, &marks->sheets) {
        if (!isnan(sheet->grade))
            sum += grades[count++] = sheet->grade;
    }
    if (count == 0)
        return;
    qsort(grades, count, sizeof *grades, compare_grades);
    page_fact(page, "Grades", "mean %g, median %g, from %g to %g, out of %g",
              score_rounded(sum / (double)count, 2),
              score_rounded((grades[(count - 1) / 2] + grades[count / 2]) / 2, 2), grades[0],
              grades[count - 1], marks->scale);
}

static void put_verdicts(struct page *page, const struct class_marks *marks)
{
    AUTO(strlist) lines = {0};
    for (size_t i = 0; i < marks->problems.count; i++) {
        size_t counts[VERDICT_COUNT] = {0};
        ARRAY_EACH (sheet, &marks->sheets)
            counts[sheet->marks.items[i].verdict]++;
        AUTO(strlist) parts = {0};
        for (int verdict = VERDICT_AC; verdict < VERDICT_COUNT; verdict++) {
            if (counts[verdict] > 0)
                strlist_addf(&parts, "%zu %s", counts[verdict],
                             verdict_code((enum verdict)verdict));
        }
        AUTO_FREE char *list = strlist_join(&parts, ", ");
        strlist_addf(&lines, "%s: %s", marks->problems.items[i].name, *list ? list : "none");
    }
    put_list(page, "Verdicts", TONE_FAINT, &lines);
}

/* What the marks call for, by kind. */
struct concerns {
    struct strlist all;
    struct strlist review;
    struct strlist missing;
    struct strlist flagged;
    struct strlist unmarked;
    struct strlist unmet;
    size_t stray_exits;
    size_t extra_texts;
    size_t last_newlines;
    size_t overrides;
};

static void concerns_release(struct concerns *concerns)
{
    strlist_release(&concerns->all);
    strlist_release(&concerns->review);
    strlist_release(&concerns->missing);
    strlist_release(&concerns->flagged);
    strlist_release(&concerns->unmarked);
    strlist_release(&concerns->unmet);
}

static void examine(struct concerns *concerns, const struct class_marks *marks,
                    const struct mark_sheet *sheet)
{
    AUTO_FREE char *title = mark_sheet_title(sheet);
    strlist_addf(&concerns->all, "%s: %s", title, quantity_score(sheet->grade).text);
    if (!isnan(sheet->override.score))
        concerns->overrides++;
    for (size_t i = 0; i < marks->problems.count && isnan(sheet->override.score); i++) {
        const struct mark *mark = &sheet->marks.items[i];
        bool by_problem = marks->problems.count > 1 && sheet->student;
        AUTO_FREE char *who =
            by_problem ? xasprintf("%s, %s", title, marks->problems.items[i].name) : xstrdup(title);
        bool said = !sheet->student && i > 0;
        if (!isnan(mark->override.score)) {
            concerns->overrides++;
            continue;
        }
        if (mark->status == MARK_NEEDS_REVIEW && !said)
            strlist_addf(&concerns->review, "%s: %s", who, mark->reason);
        if (mark->status == MARK_MISSING && !said)
            strlist_add(&concerns->missing, who);
        if (mark->status == MARK_UNMARKED)
            strlist_addf(&concerns->unmarked, "%s: %s", who, mark->reason);
        if (mark->unmet_check)
            strlist_addf(&concerns->unmet, "%s: no automatic points, as \"%s\" failed", who,
                         mark->unmet_check);
        if (mark->flagged)
            strlist_addf(&concerns->flagged, "%s: one of several programs was chosen; see %s", who,
                         sheet->feedback_path);
        concerns->stray_exits += mark->stray_exit == LENIENCE_EXPLAIN;
        concerns->extra_texts += mark->extra_text == LENIENCE_EXPLAIN;
        concerns->last_newlines += mark->needs_last_newline;
    }
}

static void put_advice(struct page *page, size_t count, const char *slip, const char *key)
{
    if (count == 0)
        return;
    page_fact(page, "Policy",
              "%zu program%s failed cases only for %s; `forgive: {%s: true}` in a policy passes "
              "those",
              count, text_plural(count), slip, key);
}

static void put_overview(struct page *page, const struct class_summary *summary)
{
    const struct grading_totals *totals = &summary->totals;
    page_label(page, "Layout");
    page_flow(page, TONE_PLAIN, 1, "%s", summary->layout);
    put_grades(page, summary->marks);
    put_verdicts(page, summary->marks);
    page_fact(page, "Work", "%zu case%s run, %zu from the cache",
              totals->cases - totals->cached_cases,
              text_plural(totals->cases - totals->cached_cases), totals->cached_cases);
    put_list(page, "Changed", TONE_STRONG, &summary->changes);
    if (summary->regrade && summary->changes.count == 0) {
        page_label(page, "Changed");
        page_flow(page, TONE_PLAIN, 1, "no marks");
    }
    put_list(page, "Gradebook", TONE_FAINT, &summary->gradebook);
}

static void put_concerns(struct page *page, const struct class_summary *summary,
                         const struct concerns *concerns)
{
    if (concerns->overrides > 0) {
        page_label(page, "Overrides");
        page_flow(page, TONE_PLAIN, 1, "%zu applied", concerns->overrides);
    }
    put_advice(page, concerns->stray_exits, "the exit code of a void main", "void_main");
    put_advice(page, concerns->extra_texts, "extra text", "extra_text");
    if (concerns->last_newlines > 0)
        page_fact(page, "Tests",
                  "%zu program%s failed cases only because an input has no last newline; "
                  "`add_last_newline: true` in the problem's judge.yaml passes those",
                  concerns->last_newlines, text_plural(concerns->last_newlines));
    put_list(page, "Similar", TONE_FAINT, &summary->similar);
    put_list(page, "Groups", TONE_STRONG, &summary->groups);
    put_list(page, "Unused", TONE_WARNING, &summary->strays);
    put_list(page, "Unlisted", TONE_WARNING, &summary->strangers);
    put_list(page, "Missing", TONE_WARNING, &concerns->missing);
    put_list(page, "Required", TONE_WARNING, &concerns->unmet);
    put_list(page, "Rubric", TONE_WARNING, &concerns->unmarked);
    put_list(page, "Check", TONE_WARNING, &concerns->flagged);
    put_list(page, "Review", TONE_WARNING, &concerns->review);
    put_list(page, "Conflict", TONE_WARNING, &summary->conflicts);
}

static void put_shard_output(struct page *page, const struct class_summary *summary)
{
    page_fact(page, "Output", "%s: shard %zu of %zu", summary->folder, summary->shard.number,
              summary->shard.count);
    page_fact(page, "Next", "join all the shards: judge merge DIR... -o DIR");
}

static void put_rubric_advice(struct page *page, const struct class_summary *summary)
{
    AUTO(strlist) titles = {0};
    strlist_add(&titles, summary->marks->problems.count > 1 ? "student,problem" : "student");
    ARRAY_EACH (problem, &summary->marks->problems) {
        ARRAY_EACH (item, &problem->rubric) {
            AUTO_FREE char *title = xasprintf(RUBRIC_PREFIX "%s", item->name);
            strlist_add_unique(&titles, title);
        }
    }
    AUTO_FREE char *header = strlist_join(&titles, ",");
    page_fact(page, "", "or put the rubric's marks in %s, under the header %s, and %s again",
              summary->overrides, header, summary->merged ? "merge" : "grade");
}

static void put_output(struct page *page, const struct class_summary *summary,
                       const struct concerns *concerns)
{
    page_fact(page, "Output", "%s: %s, grades.csv, %sresults.jsonl, %s, feedback/, feedback-html/",
              summary->folder, summary->page, summary->gradebook.count > 0 ? "gradebook.csv, " : "",
              summary->pairs_file);
    put_list(page, "Upload", TONE_FAINT, &summary->upload);
    AUTO(buffer) folder = {0};
    escape_operand(&folder, summary->folder);
    if (summary->conflicts.count > 0)
        page_fact(page, "Next", "settle each conflict: judge review %s", folder.data);
    if (concerns->unmarked.count + concerns->review.count > 0)
        page_fact(page, "Next", "mark in the browser: judge review %s", folder.data);
    if (concerns->unmarked.count > 0)
        put_rubric_advice(page, summary);
    if (concerns->review.count > 0) {
        page_fact(
            page, "",
            "or put your own grades in %s, under the header student,grade,comment, and %s again",
            summary->overrides, summary->merged ? "merge" : "grade");
    }
}

void class_summary_write(FILE *stream, const struct class_summary *summary,
                         const struct terminal *terminal, enum verbosity verbosity)
{
    AUTO(page) page = {.terminal = *terminal};
    AUTO(concerns) concerns = {0};
    ARRAY_EACH (sheet, &summary->marks->sheets)
        examine(&concerns, summary->marks, sheet);
    if (verbosity == VERBOSITY_VERBOSE)
        put_list(&page, "Students", TONE_FAINT, &concerns.all);
    put_headline(&page, summary->marks);
    if (verbosity == VERBOSITY_QUIET)
        put_list(&page, "Conflict", TONE_WARNING, &summary->conflicts);
    if (verbosity != VERBOSITY_QUIET) {
        put_overview(&page, summary);
        put_concerns(&page, summary, &concerns);
        if (summary->shard.count > 0)
            put_shard_output(&page, summary);
        else
            put_output(&page, summary, &concerns);
    }
    page_write(&page, stream);
}

void class_summary_write_marking(FILE *stream, const struct class_summary *summary,
                                 const struct terminal *terminal)
{
    AUTO(page) page = {.terminal = *terminal};
    AUTO(concerns) concerns = {0};
    ARRAY_EACH (sheet, &summary->marks->sheets)
        examine(&concerns, summary->marks, sheet);
    put_headline(&page, summary->marks);
    put_grades(&page, summary->marks);
    put_list(&page, "Gradebook", TONE_FAINT, &summary->gradebook);
    put_list(&page, "Rubric", TONE_WARNING, &concerns.unmarked);
    put_list(&page, "Review", TONE_WARNING, &concerns.review);
    put_list(&page, "Conflict", TONE_WARNING, &summary->conflicts);
    put_list(&page, "Upload", TONE_FAINT, &summary->upload);
    page_write(&page, stream);
}
