/* The text view of a result.
 *
 * How much can be quoted depends on all else that has to be said, and on the width. So the page is
 * laid out with ever shorter quotations until it fits on a screen. */
#include "report/text/summary.h"

#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "base/text.h"
#include "model/quantity.h"
#include "report/text/checks.h"
#include "report/text/failure.h"
#include "report/text/quote.h"
#include "source/dialect.h"

enum {
    SCREEN_ROWS = 22, /* with the command above them and the prompt below, 24 */
    LONGEST_QUOTE = 16,
    VERBOSE_QUOTE = 60,
    VERBOSE_COMPILER_LINES = 1000,
};

struct summary_view {
    struct page *page;
    const struct result *result;
    bool verbose;
    size_t most_lines; /* of each quotation */
};

/* What the cases add up to. */
struct totals {
    size_t verdicts[VERDICT_COUNT];
    size_t borderline;
    const struct case_result *slowest; /* null if there is no case */
    const struct case_result *largest;
};

static struct totals add_up(const struct result *result)
{
    struct totals totals = {0};
    ARRAY_EACH (item, &result->cases) {
        totals.verdicts[item->verdict]++;
        totals.borderline += item->borderline;
        if (!totals.slowest || item->cpu_ns > totals.slowest->cpu_ns)
            totals.slowest = item;
        if (!totals.largest || item->memory_bytes > totals.largest->memory_bytes)
            totals.largest = item;
    }
    return totals;
}

static bool has_score(const struct result *result)
{
    return result->scoring && !isnan(result->score);
}

static void put_verdict(struct page *page, const struct result *result)
{
    enum verdict verdict = result->verdict;
    size_t failed = verdict == VERDICT_AC ? check_results_count_failed(&result->checks) : 0;
    if (failed > 0)
        page_put(page, TONE_BAD, "%zu check%s failed", failed, text_plural(failed));
    else
        page_put(page, verdict_tone(verdict), "%s", verdict_title(verdict));
    if (verdict != VERDICT_NONE && failed == 0)
        page_put(page, verdict_tone(verdict), " (%s)", verdict_code(verdict));
    page_put(page, TONE_PLAIN, "  ");
}

static void put_one_line(struct page *page, const struct result *result)
{
    const struct case_result *failure = result_failure(result);
    put_verdict(page, result);
    page_put(page, TONE_PLAIN, "%s on %s", result->submission, result->problem);
    if (has_score(result))
        page_put(page, TONE_PLAIN, ", score %s",
                 quantity_points(result->score, result->max_score).text);
    if (failure)
        page_put(page, TONE_PLAIN, ", case %s", failure->name);
    else if (!result_passed(result) && result->message)
        page_put(page, TONE_PLAIN, ": %s", result->message);
    ARRAY_EACH (trial, &result->trials) {
        if (trial->verdict != VERDICT_NONE)
            page_put(page, TONE_BAD, ", %s on %s", verdict_code(trial->verdict), trial->name);
    }
    page_end_line(page);
}

static void put_case_table(struct page *page, const struct result *result)
{
    size_t name_columns = 0;
    ARRAY_EACH (item, &result->cases)
        name_columns = MAX(name_columns, page_measure(item->name));
    name_columns = MIN(name_columns, page_room(page) / 2);
    ARRAY_EACH (item, &result->cases) {
        page_put(page, verdict_tone(item->verdict), "%-3s", verdict_code(item->verdict));
        page_put(page, TONE_PLAIN, " %8s %10s  ", quantity_time(item->cpu_ns).text,
                 quantity_size(item->memory_bytes).text);
        size_t name_column = page->column;
        page_put(page, TONE_PLAIN, "%s", item->name);
        page_pad(page, name_column + name_columns);
        if (!isnan(item->score))
            page_put(page, TONE_PLAIN, "  score %s", quantity_score(item->score).text);
        if (item->borderline)
            page_put(page, TONE_WARNING, "  borderline");
        page_put(page, TONE_PLAIN, "  ");
        page_flow(page, TONE_FAINT, 1, "%s", item->message ? item->message : "");
        if (item != result_failure(result))
            quote_errors(page, &(struct quote_style){LONGEST_QUOTE, 2}, "", &item->errors);
    }
    if (result->cases.count > 0)
        page_end_line(page);
}

static void put_counts(struct page *page, const struct result *result, const struct totals *totals)
{
    AUTO(buffer) text = {0};
    size_t chosen = MAX(result->chosen_cases, result->cases.count);
    buffer_printf(&text, "%zu of %zu %spassed", totals->verdicts[VERDICT_AC], chosen,
                  result->complete ? "" : "chosen ");
    for (int verdict = VERDICT_WA; verdict < VERDICT_COUNT; verdict++) {
        if (totals->verdicts[verdict] > 0)
            buffer_printf(&text, ", %zu %s", totals->verdicts[verdict],
                          verdict_code((enum verdict)verdict));
    }
    if (chosen > result->cases.count)
        buffer_printf(&text, ", %zu not run", chosen - result->cases.count);
    if (totals->borderline > 0)
        buffer_printf(&text, ", %zu borderline in time", totals->borderline);
    page_fact(page, "Cases", "%s", text.data);
}

static void put_failed_names(struct page *page, const struct result *result)
{
    AUTO(strlist) names = {0};
    ARRAY_EACH (item, &result->cases) {
        if (item->verdict != VERDICT_AC)
            strlist_add(&names, item->name);
    }
    if (names.count < 2)
        return;
    AUTO_FREE char *list = strlist_join(&names, ", ");
    page_label(page, "Failed");
    page_put_within(page, TONE_PLAIN, page_room(page), list);
    page_end_line(page);
}

/* Shows the most that any case USED, and which case that was if there is room. */
static void put_usage(struct page *page, const char *label, struct quantity used,
                      struct quantity limit, bool exceeded, const char *name)
{
    page_label(page, label);
    page_put(page, exceeded ? TONE_BAD : TONE_PLAIN, "%s", used.text);
    page_put(page, TONE_PLAIN, " of %s", limit.text);
    AUTO_FREE char *where = xasprintf(" (%s)", name);
    if (page_measure(where) <= page_room(page))
        page_put(page, TONE_FAINT, "%s", where);
    page_end_line(page);
}

static void put_cases(const struct summary_view *view)
{
    const struct result *result = view->result;
    const struct limits *limits = &result->limits;
    struct totals totals = add_up(result);
    if (!totals.slowest)
        return;
    put_counts(view->page, result, &totals);
    if (!view->verbose)
        put_failed_names(view->page, result);
    if (!result->language) /* it is only outputs */
        return;
    int64_t cpu_ns = totals.slowest->cpu_ns;
    put_usage(view->page, "Time", quantity_time(cpu_ns), quantity_time(limits->cpu_ns),
              cpu_ns > limits->cpu_ns, totals.slowest->name);
    int64_t bytes = totals.largest->memory_bytes;
    put_usage(view->page, "Memory", quantity_size(bytes), quantity_size(limits->memory_bytes),
              bytes > limits->memory_bytes, totals.largest->name);
}

/* Whether a group's line would say something that the score and the other lines do not. */
static bool group_is_news(const struct result *result, const struct group_result *group)
{
    if (!result->complete && group->verdict == VERDICT_NONE)
        return false;
    if (!text_equal(group->name, "sample") && !text_equal(group->name, "secret"))
        return true;
    return group->max_score > 0 && (group->message || group->max_score != result->max_score);
}

/* The widths that line the groups up. */
struct group_columns {
    size_t name;
    size_t points;
};

static struct quantity points_of(const struct group_result *group)
{
    return isnan(group->score) ? (struct quantity){""}
                               : quantity_points(group->score, group->max_score);
}

/* A group with one case has that case's message, which may be about to be shown in full. */
static const char *message_of(const struct result *result, const struct group_result *group)
{
    const struct case_result *failure = result_failure(result);
    bool repeated = failure && text_equal(group->message, failure->message) &&
                    path_within(failure->name, group->name);
    return group->message && !repeated ? group->message : "";
}

static void put_group(const struct summary_view *view, const struct group_result *group,
                      struct group_columns columns)
{
    struct page *page = view->page;
    size_t others = strlen("  TLE  ") + columns.points;
    size_t name_columns = MIN(columns.name, MAX(page_room(page), others + 1) - others);
    size_t verdict_column = page->column + name_columns + 2;
    bool cramped = name_columns < columns.name;
    page_put_within(page, TONE_PLAIN, name_columns, cramped ? path_name(group->name) : group->name);
    page_pad(page, verdict_column);
    page_put(page, verdict_tone(group->verdict), "%-3s", verdict_code(group->verdict));
    page_put(page, TONE_PLAIN, "  %*s  ", (int)columns.points, points_of(group).text);

    const char *message = message_of(view->result, group);
    if (page->terminal.width > 0 && page_measure(message) > page_room(page)) {
        page_end_line(page);
        page_pad(page, PAGE_LABEL_COLUMNS + 2);
    }
    page_flow(page, TONE_FAINT, MIN(view->most_lines, PAGE_PROSE_ROWS), "%s", message);
}

/* Where there is no room for all the groups, those that passed are the first to go. */
static void put_groups(const struct summary_view *view)
{
    struct page *page = view->page;
    ARRAY(const struct group_result *) groups = {0};
    struct group_columns columns = {0};
    size_t failed = 0;
    ARRAY_EACH (group, &view->result->groups) {
        if (!view->verbose && !group_is_news(view->result, group))
            continue;
        ARRAY_PUSH(&groups, group);
        failed += group->verdict != VERDICT_AC;
        columns.name = MAX(columns.name, page_measure(group->name));
        columns.points = MAX(columns.points, page_measure(points_of(group).text));
    }
    size_t most = view->verbose ? SIZE_MAX : 3 * view->most_lines;
    size_t room_for_passed = most - MIN(most, failed);
    size_t shown = 0;
    ARRAY_EACH (group, &groups) {
        bool passed = (*group)->verdict == VERDICT_AC;
        if (shown == most || (passed && room_for_passed == 0))
            continue;
        room_for_passed -= passed;
        page_label(page, shown++ == 0 ? "Groups" : "");
        put_group(view, *group, columns);
    }
    if (shown < groups.count) {
        page_label(page, "");
        page_flow(page, TONE_FAINT, 1, "%s %zu more; -v lists all",
                  page_symbol(page, SYMBOL_ELLIPSIS), groups.count - shown);
    }
    ARRAY_RELEASE(&groups);
}

static void put_prose(struct page *page, const char *label, enum tone tone, const char *text)
{
    page_label(page, label);
    page_flow(page, tone, PAGE_PROSE_ROWS, "%s", text);
}

static void put_trial_count(struct page *page, const struct result *result)
{
    size_t count = result->trials.count;
    size_t failed = 0;
    ARRAY_EACH (trial, &result->trials)
        failed += trial->verdict != VERDICT_NONE;
    if (count == 0)
        return;
    page_label(page, "Unchecked");
    page_put(page, TONE_PLAIN, "%zu input%s no answer", count, count == 1 ? " has" : "s have");
    if (failed > 0)
        page_put(page, TONE_BAD, "; the program failed on %zu", failed);
    page_end_line(page);
}

static void put_overview(const struct summary_view *view)
{
    struct page *page = view->page;
    const struct result *result = view->result;
    put_verdict(page, result);
    page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s on %s", result->submission, result->problem);
    if (result->verdict == VERDICT_JE)
        put_prose(page, "Fault", TONE_WARNING,
                  "the judge's or the problem's, not the submission's; no score is given");

    /* Where a case gave the verdict, the result's message only repeats that case's. */
    const struct case_result *failure = result_failure(result);
    if (result->message && result->verdict != (failure ? failure->verdict : VERDICT_AC))
        page_fact(page, "Reason", "%s", result->message);
    if (has_score(result))
        put_prose(page, "Score", TONE_STRONG,
                  quantity_points(result->score, result->max_score).text);
    if (result->scoring && result->cases.count > 0)
        put_groups(view);
    put_cases(view);
    put_trial_count(page, result);
    checks_put(page, result, view->verbose);
    if (view->verbose && result->language)
        page_fact(page, "Language", "%s", result->language);
    if (view->verbose && result->sandbox)
        page_fact(page, "Sandbox", "%s", result->sandbox);
    ARRAY_EACH (note, &result->notes)
        page_fact(page, "Note", "%s", *note);
}

static bool could_be_fixed(const struct result *result, const struct case_result *failure)
{
    return result->verdict != VERDICT_JE && dialect_find(result->language) &&
           !(failure->evidence && failure->evidence->diagnosis.suggestion.text);
}

static void put_result(const struct summary_view *view, const struct strlist *command)
{
    struct page *page = view->page;
    const struct result *result = view->result;
    const char *messages = result->compiler_output;
    bool has_messages = messages && *messages;
    bool build_failed = result->verdict == VERDICT_CE ||
                        (result->verdict == VERDICT_JE && result->cases.count == 0);

    /* The long parts of a verbose view come first, so that the verdict stays on the screen. */
    if (view->verbose && has_messages && !build_failed) {
        quote_compiler(page, VERBOSE_COMPILER_LINES, messages);
        page_end_line(page);
    }
    if (view->verbose)
        put_case_table(page, result);
    put_overview(view);

    const struct case_result *failure = result_failure(result);
    if (failure) {
        page_end_line(page);
        failure_put(page, failure, view->most_lines, command);
        if (command && could_be_fixed(result, failure))
            put_prose(page, "Next", TONE_FAINT,
                      "--suggest looks for a small edit with which it passes");
    } else if (has_messages && build_failed) {
        page_end_line(page);
        quote_compiler(page, view->verbose ? VERBOSE_COMPILER_LINES : view->most_lines, messages);
    }
}

/* They come first, and do not count against the screen, so that the verdict stays on it. */
static char *trials_text(const struct result *result, const struct summary_options *options)
{
    AUTO(page) page = {.terminal = options->terminal};
    size_t most_lines = options->verbosity == VERBOSITY_VERBOSE ? VERBOSE_QUOTE : LONGEST_QUOTE;
    for (size_t i = 0; i < result->trials.count && options->verbosity != VERBOSITY_QUIET; i++) {
        failure_put_trial(&page, &result->trials.items[i], &result->limits, most_lines);
        page_end_line(&page);
    }
    return buffer_take(&page.text);
}

void summary_write_trial(FILE *stream, const struct result *result,
                         const struct summary_options *options)
{
    AUTO(page) page = {.terminal = options->terminal};
    if (options->verbosity == VERBOSITY_VERBOSE)
        quote_compiler(&page, VERBOSE_COMPILER_LINES, result->compiler_output);
    failure_put_trial(&page, result->trials.items, &result->limits, 0);
    ARRAY_EACH (note, &result->notes)
        page_fact(&page, "Note", "%s", *note);
    page_write(&page, stream);
}

char *summary_text(const struct result *result, const struct summary_options *options)
{
    AUTO(page) page = {.terminal = options->terminal};
    bool verbose = options->verbosity == VERBOSITY_VERBOSE;
    struct summary_view view = {&page, result, verbose, verbose ? VERBOSE_QUOTE : LONGEST_QUOTE};
    if (options->verbosity == VERBOSITY_QUIET) {
        put_one_line(&page, result);
    } else {
        do {
            page_release(&page);
            put_result(&view, options->command);
        } while (!verbose && page.rows > SCREEN_ROWS && --view.most_lines > 0);
    }
    AUTO_FREE char *trials = trials_text(result, options);
    return xasprintf("%s%s", trials, buffer_text(&page.text));
}

void summary_write(FILE *stream, const struct result *result, const struct summary_options *options)
{
    AUTO_FREE char *text = summary_text(result, options);
    fputs(text, stream);
}
