/* The text view of changes: a heading for each result, and a line for each part of it. */
#include "report/text/changes.h"

#include <sys/param.h>

#include "base/text.h"
#include "model/quantity.h"
#include "report/text/page.h"

enum {
    USUAL_LINES = 8, /* for one result */
};

/* All the changes of one result, group or case. */
struct change_entry {
    char *subject;
    struct buffer text;
    bool regression;
};

struct entries {
    struct change_entry *items;
    size_t count;
    size_t capacity;
};

static void entries_release(struct entries *entries)
{
    ARRAY_EACH (entry, entries) {
        free(entry->subject);
        buffer_release(&entry->text);
    }
    ARRAY_RELEASE(entries);
}

static const char *verdict_word(enum verdict verdict)
{
    return verdict == VERDICT_NONE ? "not judged" : verdict_code(verdict);
}

static void describe(struct buffer *text, const struct change *change, const char *arrow)
{
    union change_value before = change->before;
    union change_value after = change->after;
    switch (change->kind) {
    case CHANGE_NEW:
        buffer_printf(text, "new, %s", verdict_word(after.verdict));
        if (change->regression && after.verdict != VERDICT_JE)
            buffer_append_text(text, ", not as expected");
        break;
    case CHANGE_VANISHED:
        buffer_printf(text, "vanished, was %s", verdict_word(before.verdict));
        break;
    case CHANGE_VERDICT:
        buffer_printf(text, "%s %s %s", verdict_word(before.verdict), arrow,
                      verdict_word(after.verdict));
        break;
    case CHANGE_SCORE:
        buffer_printf(text, "score %s %s %s", quantity_exact_score(before.score).text, arrow,
                      quantity_exact_score(after.score).text);
        break;
    case CHANGE_AS_EXPECTED:
        buffer_append_text(text, after.as_expected ? "now as expected" : "no longer as expected");
        break;
    case CHANGE_TIME:
        buffer_printf(text, "time %s %s %s", quantity_time(before.cpu_ns).text, arrow,
                      quantity_time(after.cpu_ns).text);
        break;
    case CHANGE_MEMORY:
        buffer_printf(text, "memory %s %s %s", quantity_size(before.memory_bytes).text, arrow,
                      quantity_size(after.memory_bytes).text);
        break;
    }
}

static char *subject_of(const struct change *change)
{
    if (change->scope == SCOPE_RESULT)
        return xstrdup("result");
    return xasprintf("%s %s", change_scope_name(change->scope), change->name);
}

static void gather_entries(struct entries *entries, const struct changed_result *result,
                           const char *arrow)
{
    ARRAY_EACH (change, &result->changes) {
        AUTO_FREE char *subject = subject_of(change);
        if (entries->count > 0 && text_equal(ARRAY_LAST(entries)->subject, subject))
            buffer_append_text(&ARRAY_LAST(entries)->text, ", ");
        else
            ARRAY_PUSH(entries, {.subject = TAKE(subject)});
        describe(&ARRAY_LAST(entries)->text, change, arrow);
        ARRAY_LAST(entries)->regression |= change->regression;
    }
}

static void put_heading(struct page *page, const struct changed_result *result)
{
    const struct identity *identity = &result->identity;
    AUTO(buffer) text = {0};
    buffer_printf(&text, "%s on %s", identity->submission ? identity->submission : "no submission",
                  identity->problem);
    if (identity->student_name || identity->student_id)
        buffer_printf(&text, ", by %s",
                      identity->student_name ? identity->student_name : identity->student_id);
    if (identity->student_name && identity->student_id)
        buffer_printf(&text, " (%s)", identity->student_id);
    page_put(page, result->regression ? TONE_BAD : TONE_WARNING, "%s",
             result->regression ? "Regressed" : "Changed");
    page_pad(page, PAGE_LABEL_COLUMNS + 1);
    page_flow(page, TONE_STRONG, PAGE_PROSE_ROWS, "%s", text.data);
}

/* Where there is no room for all the entries, those that are no regression are the first to go. */
static void put_entries(struct page *page, const struct entries *entries, size_t most)
{
    size_t regressions = 0;
    size_t subject_columns = 0;
    ARRAY_EACH (entry, entries) {
        regressions += entry->regression;
        subject_columns = MAX(subject_columns, page_measure(entry->subject));
    }
    subject_columns = MIN(subject_columns, page_room(page) / 2);
    size_t room_for_others = most - MIN(most, regressions);
    size_t shown = 0;
    ARRAY_EACH (entry, entries) {
        if (shown == most || (!entry->regression && room_for_others == 0))
            continue;
        room_for_others -= !entry->regression;
        shown++;
        page_put(page, TONE_BAD, "%s", entry->regression ? "!" : "");
        page_pad(page, 2);
        page_put(page, TONE_PLAIN, "%s", entry->subject);
        page_pad(page, MAX(page->column + 2, MAX(subject_columns + 4, PAGE_LABEL_COLUMNS + 1)));
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s", entry->text.data);
    }
    if (shown < entries->count)
        page_flow(page, TONE_FAINT, 1, "  %s %zu more; -v lists all",
                  page_symbol(page, SYMBOL_ELLIPSIS), entries->count - shown);
}

static void put_counts(struct page *page, const struct changes *changes)
{
    size_t changed = changes->results.count;
    const char *plural = text_plural(changes->compared);
    if (changed == 0)
        page_flow(page, TONE_GOOD, PAGE_PROSE_ROWS, "No change in %zu result%s", changes->compared,
                  plural);
    else if (changes->regressed == 0)
        page_flow(page, TONE_GOOD, PAGE_PROSE_ROWS, "%zu of %zu result%s changed; none regressed",
                  changed, changes->compared, plural);
    else
        page_flow(page, TONE_BAD, PAGE_PROSE_ROWS, "%zu of %zu result%s changed; %zu regressed",
                  changed, changes->compared, plural, changes->regressed);
}

void changes_write(FILE *stream, const struct changes *changes, const struct terminal *terminal,
                   enum verbosity verbosity)
{
    AUTO(page) page = {.terminal = *terminal};
    for (size_t i = 0; verbosity != VERBOSITY_QUIET && i < changes->results.count; i++) {
        AUTO(entries) entries = {0};
        gather_entries(&entries, &changes->results.items[i], page_symbol(&page, SYMBOL_ARROW));
        put_heading(&page, &changes->results.items[i]);
        put_entries(&page, &entries, verbosity == VERBOSITY_VERBOSE ? SIZE_MAX : USUAL_LINES);
        page_end_line(&page);
    }
    put_counts(&page, changes);
    page_write(&page, stream);
}
