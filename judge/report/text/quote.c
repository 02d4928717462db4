/* Chooses and shows the lines of a quotation. */
#include "report/text/quote.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "codec/columns.h"
#include "codec/escape.h"
#include "model/dialogue.h"
#include "model/quantity.h"

enum {
    TAB_COLUMNS = 8,
    MESSAGE_ROWS = 4,       /* for one long line of a message */
    ERROR_CONTEXT_LINES = 2 /* such as "In function" and "required from here" */
};

/* Adds the lines of BYTES to LINES, escaped but for their tabs. */
static void split_lines(struct strlist *lines, const char *bytes, size_t length)
{
    AUTO(buffer) text = {0};
    escape_data_text(&text, bytes, length);
    for (const char *line = buffer_text(&text); *line;) {
        const char *end = strchrnul(line, '\n');
        strlist_add_take(lines, xstrndup(line, (size_t)(end - line)));
        line = end + (*end == '\n');
    }
}

static char *expand_tabs(const char *line)
{
    struct buffer expanded = {0};
    for (const char *tab; (tab = strchr(line, '\t')); line = tab + 1) {
        AUTO_FREE char *piece = xstrndup(line, (size_t)(tab - line));
        int spaces = TAB_COLUMNS - (int)(columns_of(piece) % TAB_COLUMNS);
        buffer_printf(&expanded, "%s%*s", piece, spaces, "");
    }
    buffer_append_text(&expanded, line);
    return buffer_take(&expanded);
}

/* The same for prose, in which tabs are layout and blank lines at the end say nothing. */
static void split_prose(struct strlist *lines, const char *bytes, size_t length)
{
    while (length > 0 && isspace((unsigned char)bytes[length - 1]))
        length--;
    split_lines(lines, bytes, length);
    ARRAY_EACH (line, lines)
        replace_take(line, expand_tabs(*line));
}

static bool is_indented(const char *line)
{
    return *line == ' ';
}

/* A line that says that one was left out would take its place, so that one is shown. */
static size_t lines_to_show(size_t count, size_t most)
{
    return count <= most + 1 ? count : most;
}

static void put_omission(struct page *page, size_t count, const char *which)
{
    page_flow(page, TONE_FAINT, 1, "%s %zu %s line%s", page_symbol(page, SYMBOL_ELLIPSIS), count,
              which, text_plural(count));
}

static void begin_remark(struct page *page, const struct quote_style *style, const char *label)
{
    page_label(page, label);
    page_pad(page, page->column + (size_t)style->number_columns + 1);
}

void quote_begin_line(struct page *page, const struct quote_style *style, const char *label,
                      int64_t number)
{
    page_label(page, label);
    page_put(page, TONE_FAINT, "%*.0" PRId64 " %s", style->number_columns, number,
             page_symbol(page, SYMBOL_GUTTER));
    page_put(page, TONE_PLAIN, " ");
}

void quote_sample(struct page *page, const struct quote_style *style, const char *label,
                  const struct sample *sample)
{
    AUTO(strlist) lines = {0};
    split_lines(&lines, sample->start.data, sample->start.length);
    bool whole = (int64_t)sample->start.length >= sample->total_bytes;
    size_t shown =
        whole ? lines_to_show(lines.count, style->most_lines) : MIN(lines.count, style->most_lines);
    for (size_t i = 0; i < shown; i++) {
        bool broken_off =
            !whole && i + 1 == lines.count && sample->start.data[sample->start.length - 1] != '\n';
        AUTO_FREE char *line =
            xasprintf("%s%s", lines.items[i], broken_off ? page_symbol(page, SYMBOL_ELLIPSIS) : "");
        quote_begin_line(page, style, i == 0 ? label : "", (int64_t)i + 1);
        page_put_within(page, TONE_PLAIN, page_room(page), line);
        page_end_line(page);
    }
    if (whole && shown == lines.count)
        return;
    begin_remark(page, style, shown == 0 ? label : "");
    if (whole)
        put_omission(page, lines.count - shown, "more");
    else
        page_flow(page, TONE_FAINT, 1, "%s %s in all", page_symbol(page, SYMBOL_ELLIPSIS),
                  quantity_size(sample->total_bytes).text);
}

/* Quotes COUNT of the LINES from FIRST on, and says how many lie on either side. */
static void quote_range(struct page *page, const struct quote_style *style, const char *label,
                        const struct strlist *lines, size_t first, size_t count)
{
    if (first > 0) {
        begin_remark(page, style, label);
        put_omission(page, first, "earlier");
    }
    for (size_t i = first; i < first + count; i++) {
        quote_begin_line(page, style, i == 0 ? label : "", 0);
        page_flow(page, TONE_PLAIN, MESSAGE_ROWS, "%s", lines->items[i]);
    }
    if (first + count < lines->count) {
        begin_remark(page, style, "");
        put_omission(page, lines->count - first - count, "more");
    }
}

void quote_message(struct page *page, const struct quote_style *style, const char *label,
                   const char *message)
{
    AUTO(strlist) lines = {0};
    split_prose(&lines, message, message ? strlen(message) : 0);
    quote_range(page, style, label, &lines, 0, lines_to_show(lines.count, style->most_lines));
}

void quote_errors(struct page *page, const struct quote_style *style, const char *label,
                  const struct buffer *errors)
{
    AUTO(strlist) lines = {0};
    split_prose(&lines, errors->data, errors->length);
    if (lines.count == 0)
        return;
    size_t count = lines_to_show(lines.count, style->most_lines);

    /* Java names the exception first, and may indent a thousand frames below it. */
    size_t heading = lines.count - 1;
    while (heading > 0 && (is_indented(lines.items[heading]) || !*lines.items[heading]))
        heading--;
    quote_range(page, style, label, &lines, MIN(heading, lines.count - count), count);
}

void quote_dialogue(struct page *page, const struct quote_style *style, const char *label,
                    const struct buffer *dialogue)
{
    AUTO(strlist) lines = {0};
    split_lines(&lines, dialogue->data, dialogue->length);
    bool was_cut = *buffer_text(dialogue) == SPEAKER_NONE;
    size_t first = lines.count - lines_to_show(lines.count - was_cut, 2 * style->most_lines);
    if (first > 0)
        begin_remark(page, style, label);
    if (was_cut)
        page_flow(page, TONE_FAINT, 1, "%s earlier lines", page_symbol(page, SYMBOL_ELLIPSIS));
    else if (first > 0)
        put_omission(page, first, "earlier");
    for (size_t i = first; i < lines.count; i++) {
        bool is_program = *lines.items[i] == SPEAKER_PROGRAM;
        quote_begin_line(page, style, i == 0 ? label : "", 0);
        page_put(page, TONE_FAINT, "%-5s ", is_program ? "you" : "judge");
        page_put_within(page, is_program ? TONE_STRONG : TONE_PLAIN, page_room(page),
                        lines.items[i] + 1);
        page_end_line(page);
    }
}

/* The first line worth showing, where warnings or a chain of includes would fill the screen. */
static size_t find_first_error(const struct strlist *lines, size_t most_lines)
{
    size_t error = 0;
    while (error < lines->count && !strstr(lines->items[error], "error:"))
        error++;
    if (error == lines->count || error <= most_lines / 2)
        return 0;
    size_t first = error;
    size_t most_context = MIN(ERROR_CONTEXT_LINES, most_lines / 2);
    while (error - first < most_context && !is_indented(lines->items[first - 1]))
        first--;
    return first;
}

void quote_compiler(struct page *page, size_t most_lines, const char *messages)
{
    AUTO(strlist) lines = {0};
    split_prose(&lines, messages, messages ? strlen(messages) : 0);
    size_t first = lines.count > most_lines + 1 ? find_first_error(&lines, most_lines) : 0;
    size_t end = first + lines_to_show(lines.count - first, most_lines);
    if (first > 0)
        put_omission(page, first, "earlier");
    for (size_t i = first; i < end; i++) {
        /* An indented line is source code, or the caret that has to stay below it. */
        const char *line = lines.items[i];
        page_flow(page, strstr(line, "error:") ? TONE_STRONG : TONE_PLAIN,
                  is_indented(line) ? 1 : MESSAGE_ROWS, "%s", line);
    }
    if (end < lines.count)
        put_omission(page, lines.count - end, "more");
}
