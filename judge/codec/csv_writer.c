/* Writes new tables, in which no text can pass for a formula. */
#include "codec/csv.h"

#include <csv.h>
#include <math.h>
#include <string.h>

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

static bool is_formula(const char *text)
{
    return strspn(text + strspn(text, " "), FORMULA_STARTS) > 0;
}

void csv_put_text(struct csv_writer *writer, const char *text)
{
    begin_cell(writer);
    AUTO_FREE char *shown = escaped_line(text ? text : "");
    AUTO(buffer) cell = {0};
    buffer_append_text(&cell, is_formula(shown) ? "'" : "");

    /* Where Excel splits at semicolons, it does so within these quotes too. */
    for (const char *at = shown; *at; at++) {
        buffer_append_char(&cell, *at);
        if (*at == ';' && is_formula(at + 1))
            buffer_append_char(&cell, '\'');
    }
    if (!strpbrk(shown, "\",;")) {
        buffer_append_text(&writer->text, buffer_text(&cell));
        return;
    }
    size_t room = 2 * cell.length + 2;
    size_t length = csv_write(buffer_reserve(&writer->text, room), room, cell.data, cell.length);
    buffer_set_length(&writer->text, writer->text.length + length);
}

void csv_put_number(struct csv_writer *writer, double number)
{
    begin_cell(writer);
    if (!isnan(number))
        buffer_printf(&writer->text, "%.15g", number);
}

void csv_end_row(struct csv_writer *writer)
{
    buffer_append_text(&writer->text, "\r\n");
    writer->in_row = false;
}
