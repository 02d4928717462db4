/* Changes a table where it stands, so that all else in its file stays as its author has it. */
#include "codec/csv.h"

#include <string.h>

#include "base/text.h"
#include "codec/charset.h"
#include "codec/encoding.h"

void table_replace(struct table *table, size_t row, size_t column, const char *text)
{
    struct row *target = &table->rows.items[row];
    while (target->cells.count <= column) {
        size_t end = ARRAY_LAST(&target->cells)->end;
        ARRAY_PUSH(&target->cells, {xstrdup(""), end, end, .added = true});
    }
    replace_take(&target->cells.items[column].replacement, xstrdup(text));
}

size_t table_add_row(struct table *table)
{
    size_t end = table->source.length;
    ARRAY_PUSH(&table->rows, {0});
    ARRAY_PUSH(&ARRAY_LAST(&table->rows)->cells, {xstrdup(""), end, end, NULL, false});
    return table->rows.count - 1;
}

void table_drop_row(struct table *table, size_t row)
{
    table->rows.items[row].dropped = true;
}

void table_revert(struct table *table)
{
    ARRAY_EACH (row, &table->rows) {
        row->dropped = false;
        ARRAY_EACH (cell, &row->cells)
            free(TAKE(cell->replacement));
        while (row->cells.count > 0 && (row->line == 0 || ARRAY_LAST(&row->cells)->added))
            free(row->cells.items[--row->cells.count].text);
        if (row->line == 0)
            ARRAY_RELEASE(&row->cells);
    }
    while (table->rows.count > 0 && ARRAY_LAST(&table->rows)->line == 0)
        table->rows.count--;
}

const char *row_new_text(const struct row *row, size_t column)
{
    const char *replacement =
        column < row->cells.count ? row->cells.items[column].replacement : NULL;
    return replacement ? replacement : row_text(row, column);
}

struct rendering {
    const struct table *table;
    bool recodes; /* the source, from its code page */
    struct buffer text;
    size_t done; /* of the source */
};

static void rendering_release(struct rendering *rendering)
{
    buffer_release(&rendering->text);
}

static bool adds_more_than_ascii(const struct table *table)
{
    ARRAY_EACH (row, &table->rows) {
        ARRAY_EACH (cell, &row->cells) {
            for (const char *at = cell->replacement; at && *at; at++) {
                if (*at & 0x80)
                    return true;
            }
        }
    }
    return false;
}

static void copy_up_to(struct rendering *rendering, size_t end)
{
    const struct table *table = rendering->table;
    const char *start = buffer_text(&table->source) + rendering->done;
    if (rendering->recodes)
        table_decode_cell(table, start, end - rendering->done, &rendering->text);
    else
        buffer_append(&rendering->text, start, end - rendering->done);
    rendering->done = end;
}

/* The cell is also quoted for the separators that a spreadsheet elsewhere would split at. */
static void put_cell(struct rendering *rendering, const struct cell *cell)
{
    const struct table *table = rendering->table;
    const char *text = cell->replacement ? cell->replacement : "";
    copy_up_to(rendering, cell->start);
    buffer_append(&rendering->text, &table->separator, cell->added ? 1 : 0);
    if (memchr(buffer_text(&table->source) + cell->start, '"', cell->end - cell->start) ||
        strchr(text, table->separator) || strpbrk(text, "\";\t\r\n"))
        csv_quote(&rendering->text, text);
    else
        buffer_append_text(&rendering->text, text);
    rendering->done = cell->end;
}

static void put_row(struct rendering *rendering, const struct row *row)
{
    ARRAY_EACH (cell, &row->cells) {
        if (cell->replacement || cell->added) {
            put_cell(rendering, cell);
        } else if (rendering->recodes && row->line > 0) { /* cell by cell, as it was read */
            copy_up_to(rendering, cell->start);
            copy_up_to(rendering, cell->end);
        }
    }
}

static void skip_row(struct rendering *rendering, const struct row *row)
{
    copy_up_to(rendering, row->cells.items[0].start);
    size_t end = ARRAY_LAST(&row->cells)->end;
    const char *rest = buffer_text(&rendering->table->source) + end;
    rendering->done = end + (text_starts_with(rest, "\r\n") ? 2 : *rest ? 1 : 0);
}

static void append_row(struct rendering *rendering, const struct row *row, const char *line_end)
{
    struct buffer *text = &rendering->text;
    copy_up_to(rendering, rendering->table->source.length);
    if (!strchr("\r\n", text->data[text->length - 1]))
        buffer_append_text(text, line_end);
    put_row(rendering, row);
    buffer_append_text(text, line_end);
}

int table_render(const struct table *table, struct buffer *bytes, struct error *error)
{
    const struct buffer *source = &table->source;
    const char *line_end = strchr(buffer_text(source), '\r') ? "\r\n" : "\n";
    AUTO(rendering) rendering = {.table = table,
                                 .recodes = adds_more_than_ascii(table) &&
                                            !charset_is_utf8(source->data, source->length)};
    struct buffer *text = &rendering.text;
    if (rendering.recodes && text_starts_with(buffer_text(source), BYTE_ORDER_MARK))
        rendering.done = strlen(BYTE_ORDER_MARK);
    buffer_append_text(text, rendering.recodes ? BYTE_ORDER_MARK : "");
    ARRAY_EACH (row, &table->rows) {
        if (row->line == 0 && !row->dropped)
            append_row(&rendering, row, line_end);
        else if (row->line > 0)
            (row->dropped ? skip_row : put_row)(&rendering, row);
    }
    copy_up_to(&rendering, source->length);
    if (!table->wide_encoding)
        buffer_append(bytes, text->data, text->length);
    else if (charset_convert(table->wide_encoding, "UTF-8", text->data, text->length, bytes) < 0)
        return error_errno(error, "cannot write %s", table->wide_encoding);
    return 0;
}
