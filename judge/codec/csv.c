/* Tables, by way of libcsv.
 *
 * The library does not tell where a cell was. So it is fed one byte at a time, and a cell ends at
 * the byte that made it call back. */
#include "codec/csv.h"

#include <csv.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "codec/charset.h"
#include "codec/encoding.h"
#include "codec/folding.h"
#include "codec/workbook.h"

enum {
    MOST_TITLE_ROWS = 20,
    LONGEST_CHARACTER_BYTES = 4,
};

static int load_workbook(struct table *table, struct error *error)
{
    AUTO(buffer) workbook = table->source;
    AUTO_FREE char *sheet = NULL;
    table->source = (struct buffer){0};
    table->is_workbook = true;
    if (workbook_to_csv(&workbook, TABLE_MOST_BYTES, &table->source, &sheet, error) < 0)
        return error_wrap(error, "%s", table->path);
    if (sheet)
        table->sheet_note =
            xasprintf("; only its sheet \"%s\" is read, which was open when it was saved", sheet);
    return 0;
}

static int decode_source(struct table *table, struct error *error)
{
    if (workbook_begins(&table->source) && load_workbook(table, error) < 0)
        return -1;
    table->wide_encoding = encoding_find_utf16(&table->source);
    if (table->wide_encoding) {
        AUTO(buffer) raw = table->source;
        table->source = (struct buffer){0};
        if (charset_convert("UTF-8", table->wide_encoding, raw.data, raw.length, &table->source) !=
            (ssize_t)raw.length)
            return error_input(error, "%s begins as UTF-16 but is not valid UTF-16", table->path);
    }
    if (strlen(buffer_text(&table->source)) != table->source.length)
        return error_input(error, "%s is not text; save it as CSV or .xlsx", table->path);
    if (charset_is_utf8(table->source.data, table->source.length))
        return 0;
    table->code_page = charset_find_code_page(table->source.data, table->source.length);
    if (!charset_assumed())
        table->caveat =
            xasprintf(" (the file is not UTF-8, and was read as %s; " CHARSET_ADVICE ")",
                      table->code_page ? table->code_page : CHARSET_USUAL);
    return 0;
}

/* One reading of the source, with one separator. */
struct table_reader {
    struct table table; /* only its code page, its separator and its rows */
    struct row row;
    size_t position;
    size_t cell_start;
    size_t cells;
    int line;
    struct error fault;
};

static void row_release(struct row *row)
{
    ARRAY_EACH (cell, &row->cells) {
        free(cell->text);
        free(cell->replacement);
    }
    ARRAY_RELEASE(&row->cells);
}

void table_release(struct table *table)
{
    ARRAY_EACH (row, &table->rows)
        row_release(row);
    ARRAY_RELEASE(&table->rows);
    buffer_release(&table->source);
    free(TAKE(table->path));
    free(TAKE(table->caveat));
    free(TAKE(table->sheet_note));
}

static void table_reader_release(struct table_reader *reader)
{
    table_release(&reader->table);
    row_release(&reader->row);
    error_release(&reader->fault);
}

bool table_decode_cell(const struct table *table, const char *bytes, size_t length,
                       struct buffer *text)
{
    /* Where the code page is not known, a row may have been added in another editor. */
    if (table->code_page || !charset_is_utf8(bytes, length))
        return charset_decode(table->code_page ? table->code_page : CHARSET_USUAL, bytes, length,
                              text);
    buffer_append(text, length > 0 ? bytes : "", length);
    return true;
}

static void end_cell(void *bytes, size_t length, void *context)
{
    struct table_reader *reader = context;
    AUTO(buffer) text = {0};
    const char *code_page = reader->table.code_page;
    if (!table_decode_cell(&reader->table, bytes, length, &text))
        error_set(&reader->fault, ERROR_INPUT,
                  "neither UTF-8 nor %s; save it as UTF-8, or " CHARSET_ADVICE,
                  code_page ? code_page : CHARSET_USUAL);
    if (++reader->cells > TABLE_MOST_CELLS)
        error_set(&reader->fault, ERROR_INPUT, "more than %d cells", TABLE_MOST_CELLS);
    AUTO_FREE char *spaced = text_replaced(buffer_text(&text), "\xc2\xa0", " ");
    ARRAY_PUSH(&reader->row.cells,
               {text_trimmed(spaced), reader->cell_start, reader->position, NULL, false});
    reader->cell_start = reader->position + 1;
}

static size_t count_used_cells(const struct row *row)
{
    size_t count = row->cells.count;
    while (count > 0 && !*row->cells.items[count - 1].text)
        count--;
    return count;
}

/* An empty row, a rule of dashes, or the fence round a table that was pasted from Markdown. */
static bool says_nothing(const struct row *row)
{
    if (text_starts_with(row_text(row, 0), "```") && count_used_cells(row) == 1)
        return true;
    ARRAY_EACH (cell, &row->cells) {
        AUTO_FREE char *word = folded_words(cell->text, LONGEST_CHARACTER_BYTES + 1);
        if (*word)
            return false;
    }
    return true;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    struct table_reader *reader = context;
    if (says_nothing(&reader->row))
        row_release(&reader->row);
    else
        ARRAY_PUSH(&reader->table.rows, reader->row);
    reader->row = (struct row){.line = reader->line};
    reader->cell_start = reader->position + 1;
}

/* The rows before a fault are kept, since they tell whether the separator was the right one. */
static void parse(struct table_reader *reader, const struct buffer *source)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)reader->table.separator);
    const char *text = buffer_text(source);
    reader->cell_start = text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    reader->row.line = reader->line = 1;
    for (reader->position = reader->cell_start;
         reader->position < source->length && !reader->fault.kind; reader->position++) {
        const char *byte = text + reader->position;
        reader->line += byte[0] == '\n' || (byte[0] == '\r' && byte[1] != '\n');
        if (csv_parse(&parser, byte, 1, end_cell, end_row, reader) != 1)
            error_set(&reader->fault, ERROR_INPUT,
                      "a stray quote; put the whole cell in quotes, and double those within it");
    }
    if (!reader->fault.kind && csv_fini(&parser, end_cell, end_row, reader) != 0)
        error_set(&reader->fault, ERROR_INPUT, "a quote is never closed");
    csv_free(&parser);
}

/* Drops the rows above the header, or all if there is none. */
static void drop_titles(struct table *table, header_test *is_header)
{
    struct row *rows = table->rows.items;
    size_t count = table->rows.count;
    size_t first = 0;
    while (first < count && (first > MOST_TITLE_ROWS ||
                             !is_header(&rows[first], first + 1 < count ? &rows[first + 1] : NULL)))
        row_release(&rows[first++]);
    table->rows.count -= first;
    if (first > 0)
        memmove(rows, rows + first, table->rows.count * sizeof *rows);
}

/* The first header may have been given further columns since. */
static bool rows_agree(const struct row *a, const struct row *b)
{
    size_t count = count_used_cells(b);
    for (size_t column = 0; column < count; column++) {
        const char *text = row_text(b, column);
        text += text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
        if (!text_equal(row_text(a, column), text))
            return false;
    }
    return count > 1 || count == count_used_cells(a);
}

/* Tables that were joined have their header more than once. */
static void drop_repeated_headers(struct table *table)
{
    struct row *rows = table->rows.items;
    size_t kept = 1;
    for (size_t i = 1; i < table->rows.count; i++) {
        if (rows_agree(&rows[0], &rows[i]))
            row_release(&rows[i]);
        else
            rows[kept++] = rows[i];
    }
    table->rows.count = kept;
}

static size_t header_width(const struct table *table)
{
    return table->rows.count > 0 ? table->rows.items[0].cells.count : 0;
}

static int check_widths(const struct table *table, struct error *error)
{
    ARRAY_EACH (row, &table->rows) {
        if (count_used_cells(row) > header_width(table))
            return error_input(error,
                               "%s:%d: more cells than the header has; a cell with \"%c\" in it "
                               "needs quotes",
                               table->path, row->line, table->separator);
    }
    return 0;
}

int table_parse_take(struct table *table, const char *path, struct buffer *bytes,
                     header_test *is_header, const char *wanted, struct error *error)
{
    *table = (struct table){.path = xstrdup(path), .source = *bytes};
    *bytes = (struct buffer){0};
    if (decode_source(table, error) < 0)
        return -1;

    /* The widest header wins. In a table of one column that is the first, and commas are text. */
    AUTO(table_reader) best = {0};
    bool whole = false; /* some reading got to the end */
    for (const char *separator = "\t;,|"; *separator; separator++) {
        struct table_reader reader = {
            .table = {.code_page = table->code_page, .separator = *separator}};
        parse(&reader, &table->source);
        drop_titles(&reader.table, is_header);
        whole |= !reader.fault.kind;
        if (header_width(&reader.table) > header_width(&best.table) ||
            (header_width(&best.table) == 0 && reader.row.line > best.row.line)) {
            table_reader_release(&best);
            best = reader;
        } else {
            table_reader_release(&reader);
        }
    }
    if (header_width(&best.table) == 0 && whole)
        return error_input(error, "%s: found no header with %s in its first %d rows%s", path,
                           wanted, MOST_TITLE_ROWS + 1, table->sheet_note ? table->sheet_note : "");
    if (best.fault.kind)
        return error_input(error, "%s:%d: %s", path, best.row.line, best.fault.message);
    table->separator = best.table.separator;
    table->rows = best.table.rows;
    best.table = (struct table){0};
    drop_repeated_headers(table);
    return check_widths(table, error);
}

int table_read(struct table *table, const char *path, header_test *is_header, const char *wanted,
               struct error *error)
{
    *table = (struct table){0};
    AUTO(buffer) bytes = {0};
    if (file_read(path, TABLE_MOST_BYTES, &bytes, error) < 0)
        return error_blame(error, ERROR_INPUT);
    return table_parse_take(table, path, &bytes, is_header, wanted, error);
}

const char *row_text(const struct row *row, size_t column)
{
    return column < row->cells.count ? row->cells.items[column].text : "";
}

size_t row_find(const struct row *header, const char *title)
{
    AUTO_FREE char *wanted = folded(title);
    for (size_t column = 0; column < header->cells.count && *wanted; column++) {
        AUTO_FREE char *found = folded(row_text(header, column));
        if (text_equal(found, wanted))
            return column;
    }
    return NO_COLUMN;
}

const char *table_caveat(const struct table *table)
{
    return table->caveat ? table->caveat : "";
}
