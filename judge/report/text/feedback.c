/* Lays out a student's feedback. */
#include "report/text/feedback.h"

#include <sys/param.h>

#include "base/text.h"
#include "model/quantity.h"
#include "report/disclosure.h"
#include "report/text/checks.h"
#include "report/text/failure.h"
#include "report/text/quote.h"

enum {
    FEEDBACK_COLUMNS = 80,
    PROSE_ROWS = 40,
    QUOTED_LINES = 20,
    COMPILER_LINES = 60,
    MOST_FAILED_NAMES = 20,
};

static void put_rows(struct page *page, const char *label, const char *text, size_t most_rows)
{
    if (!text)
        return;
    AUTO(strlist) lines = {0};
    strlist_split(&lines, text, "\r\n");
    ARRAY_EACH (line, &lines) {
        page_label(page, line == lines.items ? label : "");
        page_flow(page, TONE_PLAIN, most_rows, "%s", *line);
    }
}

static void put_prose(struct page *page, const char *label, const char *text)
{
    put_rows(page, label, text, PROSE_ROWS);
}

static void put_notes(struct page *page, const struct strlist *notes)
{
    for (size_t i = 0; notes && i < notes->count; i++)
        put_prose(page, "Note", notes->items[i]);
}

static void put_groups(struct page *page, const struct result *shown)
{
    size_t columns = 0;
    ARRAY_EACH (group, &shown->groups)
        columns = MAX(columns, page_measure(group->name));
    const char *label = "Groups";
    ARRAY_EACH (group, &shown->groups) {
        if (isnan(group->score) || group->max_score <= 0)
            continue;
        page_label(page, label);
        label = "";
        page_put(page, TONE_PLAIN, "%s", group->name);
        page_pad(page, PAGE_LABEL_COLUMNS + columns + 2);
        page_flow(page, TONE_PLAIN, PROSE_ROWS, "%-3s %s  %s", verdict_code(group->verdict),
                  quantity_points(group->score, group->max_score).text,
                  group->message ? group->message : "");
    }
}

static void put_cases(struct page *page, const struct result *shown)
{
    AUTO(strlist) names = {0};
    size_t failed = 0;
    ARRAY_EACH (item, &shown->cases) {
        if (item->verdict != VERDICT_AC && failed++ < MOST_FAILED_NAMES)
            strlist_addf(&names, "%s (%s)", item->name, verdict_code(item->verdict));
    }
    if (failed > names.count)
        strlist_addf(&names, "and %zu more", failed - names.count);
    page_label(page, "Cases");
    page_flow(page, TONE_PLAIN, 1, "%zu of %zu passed", shown->cases.count - failed,
              shown->cases.count);
    AUTO_FREE char *list = strlist_join(&names, ", ");
    if (failed > 1)
        put_prose(page, "Failed", list);
}

static void put_further_failures(struct page *page, const struct result *shown,
                                 const struct case_result *first)
{
    ARRAY_EACH (item, &shown->cases) {
        if (item->evidence && item != first) {
            page_end_line(page);
            failure_put(page, item, QUOTED_LINES, NULL);
        }
    }
}

void feedback_put_result(struct page *page, const struct result *shown, const struct strlist *notes)
{
    if (shown->cases.count > 0 || shown->verdict != VERDICT_AC) /* it may have only checks */
        page_fact(page, "Verdict", "%s (%s)", verdict_title(shown->verdict),
                  verdict_code(shown->verdict));
    if (shown->verdict == VERDICT_JE)
        put_prose(page, "Reason", "the judge failed, through no fault of the program");
    put_prose(page, "Reason", shown->message);
    if (shown->cases.count > 0 && shown->scoring)
        put_groups(page, shown);
    if (shown->cases.count > 0)
        put_cases(page, shown);
    checks_put(page, shown, true);
    put_notes(page, notes);
    put_prose(page, "Note", shown->source_note);

    const struct case_result *failure = result_failure(shown);
    if (failure) {
        page_end_line(page);
        failure_put(page, failure, QUOTED_LINES, NULL);
        put_further_failures(page, shown, failure);
    } else if (shown->compiler_output && *shown->compiler_output) {
        page_end_line(page);
        quote_compiler(page, COMPILER_LINES, shown->compiler_output);
    }
}

char *feedback_details(const struct mark *mark, const struct shown_work *work)
{
    AUTO(page) page = {.terminal.width = FEEDBACK_COLUMNS};
    if (mark->verdict == VERDICT_NONE) {
        put_notes(&page, work->notes);
    } else {
        AUTO(result) shown = {0};
        disclose(&shown, work->result, work->problem, work->disclosure, NULL);
        put_prose(&page, "Program", shown.submission);
        feedback_put_result(&page, &shown, work->notes);
    }
    return buffer_take(&page.text);
}

static void put_facts(struct page *page, const struct facts *facts)
{
    ARRAY_EACH (fact, &facts->all)
        put_rows(page, fact->subject, fact->value, SIZE_MAX);
}

static void put_line_comments(struct page *page, const struct override *override)
{
    AUTO_FREE const struct line_comment **sorted = feedback_sort_comments(override);
    for (const struct line_comment **comment = sorted; *comment; comment++) {
        AUTO_FREE char *place = line_comment_place(*comment);
        put_prose(page, "Line", place);
        put_rows(page, "", (*comment)->text, SIZE_MAX);
    }
}

char *feedback_text(const struct feedback *feedback)
{
    AUTO(page) page = {.terminal.width = FEEDBACK_COLUMNS};
    AUTO(facts) head = {0};
    put_prose(&page, "Student", feedback->title);
    feedback_list_grade(feedback, &head);
    put_facts(&page, &head);
    for (size_t i = 0; i < feedback->marks->problems.count; i++) {
        AUTO(facts) facts = {0};
        page_end_line(&page);
        page_put(&page, TONE_PLAIN, "== %s ==", feedback->marks->problems.items[i].title);
        page_end_line(&page);
        feedback_list_mark(feedback, i, &facts);
        put_facts(&page, &facts);
        put_line_comments(&page, &feedback->sheet->marks.items[i].override);
        buffer_append_text(&page.text, feedback->rendered->all.items[i].feedback);
    }
    return buffer_take(&page.text);
}
