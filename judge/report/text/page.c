/* Colours, symbols, cutting and wrapping. */
#include "report/text/page.h"

#include <string.h>
#include <sys/param.h>

#include "codec/columns.h"
#include "codec/escape.h"

enum {
    FILE_COLUMNS = 80,
    FEWEST_PROSE_COLUMNS = 16,
    HANGING_COLUMNS = 2, /* sets off the later rows of a line that begins at the margin */
};

void page_release(struct page *page)
{
    buffer_release(&page->text);
    *page = (struct page){.terminal = page->terminal};
}

void page_write(const struct page *page, FILE *stream)
{
    fwrite(buffer_text(&page->text), 1, page->text.length, stream);
}

static size_t page_width(const struct page *page)
{
    return page->terminal.width > 0 ? (size_t)page->terminal.width : FILE_COLUMNS;
}

size_t page_room(const struct page *page)
{
    return page_width(page) - MIN(page->column, page_width(page));
}

const char *page_symbol(const struct page *page, enum symbol symbol)
{
    static const struct {
        const char *ascii;
        const char *unicode;
    } symbols[] = {
        [SYMBOL_ELLIPSIS] = {"...", "…"}, [SYMBOL_GUTTER] = {"|", "│"},
        [SYMBOL_SPACE] = {"\\x20", "·"},  [SYMBOL_ARROW] = {"->", "→"},
        [SYMBOL_BAR_FULL] = {"#", "█"},   [SYMBOL_BAR_EMPTY] = {"-", "░"},
    };
    return page->terminal.unicode ? symbols[symbol].unicode : symbols[symbol].ascii;
}

enum tone verdict_tone(enum verdict verdict)
{
    switch (verdict) {
    case VERDICT_NONE:
        return TONE_FAINT;
    case VERDICT_AC:
        return TONE_GOOD;
    case VERDICT_JE:
        return TONE_WARNING;
    default:
        return TONE_BAD;
    }
}

/* Adds the first LENGTH bytes of text that has been escaped. */
static void put_escaped(struct page *page, enum tone tone, const char *text, size_t length)
{
    static const char *const attributes[] = {
        [TONE_STRONG] = "1", [TONE_FAINT] = "2",      [TONE_GOOD] = "1;32",
        [TONE_BAD] = "1;31", [TONE_WARNING] = "1;33",
    };
    AUTO_FREE char *part = xstrndup(text, length);
    if (page->terminal.colour && tone != TONE_PLAIN && length > 0)
        buffer_printf(&page->text, "\x1b[%sm%s\x1b[0m", attributes[tone], part);
    else
        buffer_append_text(&page->text, part);
    page->column += columns_of(part);
}

static VPRINTF_LIKE(1) char *format_escaped(const char *format, va_list arguments)
{
    AUTO_FREE char *text = xvasprintf(format, arguments);
    return escaped_line(text);
}

void page_put(struct page *page, enum tone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = format_escaped(format, arguments);
    va_end(arguments);
    put_escaped(page, tone, text, strlen(text));
}

void page_put_within(struct page *page, enum tone tone, size_t columns, const char *text)
{
    AUTO_FREE char *shown = escaped_line(text);
    if (shown[columns_fitting(shown, columns)] == '\0') {
        put_escaped(page, tone, shown, strlen(shown));
        return;
    }
    const char *ellipsis = page_symbol(page, SYMBOL_ELLIPSIS);
    size_t kept_columns = columns - MIN(columns, columns_of(ellipsis));
    put_escaped(page, tone, shown, columns_fitting(shown, kept_columns));
    put_escaped(page, TONE_FAINT, ellipsis, columns_fitting(ellipsis, columns));
}

/* Where to break TEXT, which is wider than COLUMNS: at a space, unless that leaves too little. */
static size_t find_break(const char *text, size_t columns)
{
    size_t length = columns_fitting(text, columns);
    const char *space = memrchr(text, ' ', length + 1);
    return space && (size_t)(space - text) > length / 3 ? (size_t)(space - text) : length;
}

/* Some room is taken even where there is none, since the text has to go somewhere. */
static size_t prose_room(const struct page *page)
{
    return MAX(page_room(page), FEWEST_PROSE_COLUMNS / 2);
}

void page_flow(struct page *page, enum tone tone, size_t most_rows, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = format_escaped(format, arguments);
    va_end(arguments);

    bool wraps = page->terminal.width > 0;
    if (wraps && page->column > PAGE_LABEL_COLUMNS && columns_of(text) > page_room(page) &&
        page_room(page) < FEWEST_PROSE_COLUMNS) {
        page_end_line(page);
        page_pad(page, PAGE_LABEL_COLUMNS);
    }
    size_t indent = MAX(page->column, HANGING_COLUMNS);
    const char *rest = text;
    for (size_t row = 1; wraps && row < most_rows; row++) {
        if (rest[columns_fitting(rest, prose_room(page))] == '\0')
            break;
        size_t length = find_break(rest, prose_room(page));
        put_escaped(page, tone, rest, length);
        rest += length + (rest[length] == ' ');
        page_end_line(page);
        page_pad(page, indent);
    }
    page_put_within(page, tone, wraps ? prose_room(page) : most_rows * FILE_COLUMNS, rest);
    page_end_line(page);
}

void page_pad(struct page *page, size_t column)
{
    for (; page->column < column; page->column++)
        buffer_append_char(&page->text, ' ');
}

void page_label(struct page *page, const char *label)
{
    page_put(page, TONE_FAINT, "%s", label);
    page_pad(page, PAGE_LABEL_COLUMNS);
}

void page_fact(struct page *page, const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = xvasprintf(format, arguments);
    va_end(arguments);
    page_label(page, label);
    page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s", text);
}

void page_end_line(struct page *page)
{
    struct buffer *text = &page->text;
    for (; page->column > 0 && text->data[text->length - 1] == ' '; page->column--)
        buffer_set_length(text, text->length - 1);
    buffer_append_char(text, '\n');
    page->rows += MAX(1, howmany(page->column, page_width(page)));
    page->column = 0;
}

size_t page_measure(const char *text)
{
    AUTO_FREE char *shown = escaped_line(text);
    return columns_of(shown);
}
