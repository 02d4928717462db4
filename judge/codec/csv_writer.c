/* Writes new tables, in which no text can pass for a formula. */
#include "codec/csv.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "codec/encoding.h"
#include "codec/escape.h"

#define FORMULA_STARTS "=+-@"

void csv_writer_release(struct csv_writer *writer)
{
    buffer_release(&writer->text);
    writer->in_row = false;
}

static void begin_cell(struct csv_writer *writer)
{
    if (writer->text.length == 0)
        buffer_append_text(&writer->text, BYTE_ORDER_MARK);
    if (writer->in_row)
        buffer_append_char(&writer->text, ',');
    writer->in_row = true;
}

/* Apostrophes that are there already count for nothing, so that a guard can be told from them. */
static bool is_formula(const char *text)
{
    return strspn(text + strspn(text, "' "), FORMULA_STARTS) > 0;
}

static bool is_number_like(const char *text)
{
    return text_made_of(text, TEXT_DIGITS "' .,:/-+%eE") && strpbrk(text, TEXT_DIGITS);
}

char *cell_guarded(const char *text, bool numbers)
{
    struct buffer cell = {0};
    buffer_append_text(&cell, is_formula(text) || (numbers && is_number_like(text)) ? "'" : "");

    /* Where Excel splits at semicolons, it does so within quotes too. */
    for (const char *at = text; *at; at++) {
        buffer_append_char(&cell, *at);
        if (*at == ';' && is_formula(at + 1))
            buffer_append_char(&cell, '\'');
    }
    return buffer_take(&cell);
}

char *cell_unguarded(const char *text)
{
    struct buffer plain = {0};
    text += *text == '\'' && (is_formula(text) || is_number_like(text));
    for (; *text; text++) {
        buffer_append_char(&plain, *text);
        text += text_starts_with(text, ";'") && is_formula(text + 1);
    }
    return buffer_take(&plain);
}

void csv_quote(struct buffer *out, const char *text)
{
    size_t room = 2 * strlen(text) + 2;
    size_t length = csv_write(buffer_reserve(out, room), room, text, strlen(text));
    buffer_set_length(out, out->length + length);
}

void csv_put_verbatim(struct csv_writer *writer, const char *text)
{
    begin_cell(writer);
    if (writer->quotes_all || strpbrk(text, "\",;\r\n"))
        csv_quote(&writer->text, text);
    else
        buffer_append_text(&writer->text, text);
}

void csv_put_text(struct csv_writer *writer, const char *text)
{
    AUTO_FREE char *shown = escaped_line(text ? text : "");
    AUTO_FREE char *cell = cell_guarded(shown, false);
    csv_put_verbatim(writer, cell);
}

void csv_put_number(struct csv_writer *writer, double number)
{
    AUTO_FREE char *text = isnan(number) ? xstrdup("") : xasprintf("%.15g", number);
    csv_put_verbatim(writer, text);
}

void csv_end_row(struct csv_writer *writer)
{
    buffer_append_text(&writer->text, "\r\n");
    writer->in_row = false;
}
