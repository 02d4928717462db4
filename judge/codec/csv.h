/* Tables as spreadsheets save them: read, changed cell by cell, and written.
 *
 * A file may be UTF-8, UTF-16 or in a code page, with commas, semicolons, tabs or bars, any line
 * ends, empty rows, and titles above the header. Of a workbook, the sheet that was open when it was
 * saved is read as if it were CSV. Every fault is an input error that names the file. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"
#include "base/buffer.h"
#include "base/error.h"

#define NO_COLUMN SIZE_MAX

enum {
    TABLE_MOST_BYTES = 64 * MIB,
    TABLE_MOST_CELLS = 5000000,
};

struct cell {
    char *text;   /* UTF-8, without blanks at either end */
    size_t start; /* its place in the table's source, quotes included */
    size_t end;
    char *replacement; /* see table_replace */
    bool added;
};

struct row {
    ARRAY(struct cell) cells;
    int line; /* 0 in a row that was added */
    bool dropped;
};

/* A zeroed table may be released. */
struct table {
    char *path;
    struct buffer source;
    const char *wide_encoding; /* what the source was converted from, if that was UTF-16 */
    const char *code_page;     /* of the source, if it is not UTF-8 and this is known */
    char *caveat;              /* see table_caveat */
    char *sheet_note;          /* says which sheet was read, if a workbook has several */
    bool is_workbook;          /* so the source is not what the file holds */
    char separator;
    ARRAY(struct row) rows; /* the header first and once, and none without a letter or a digit */
};

/* Tells the header from a title. NEXT is the row after ROW, or null. */
typedef bool header_test(const struct row *row, const struct row *next);

/* WANTED describes the header, for the error where there is none: "a column \"name\"". */
MUST_CHECK int table_read(struct table *table, const char *path, header_test *is_header,
                          const char *wanted, struct error *error);
void table_release(struct table *table);

/* The same for BYTES, which are left empty. PATH only names them in messages. */
MUST_CHECK int table_parse_take(struct table *table, const char *path, struct buffer *bytes,
                                header_test *is_header, const char *wanted, struct error *error);

/* "" where the row has no such column. */
const char *row_text(const struct row *row, size_t column);

/* The first column with this title, without regard to case, spaces and punctuation; or
 * NO_COLUMN. */
size_t row_find(const struct row *header, const char *title);

/* For the end of a message about a name that fits nobody: what may have garbled it, or "". */
const char *table_caveat(const struct table *table);

/* Reads a number with a decimal point or a decimal comma, and perhaps grouped digits: "1.234,5". */
bool cell_to_double(const char *text, double *value);

/* Whether TEXT is like "1,234" or "1.234", where cell_to_double takes the mark for a decimal
 * one. */
bool cell_may_be_thousands(const char *text);

/* The point or the comma, if TEXT is a number that leaves no doubt of it; or else 0. */
char cell_decimal_mark(const char *text);

/* TEXT with an apostrophe before whatever a spreadsheet would take for a formula. With NUMBERS, it
 * also gets one if it would be taken for a number or a date. */
char *cell_guarded(const char *text, bool numbers);

/* The reverse of that. */
char *cell_unguarded(const char *text);

/* Appends BYTES of the table's source to TEXT as UTF-8, and returns whether they were valid. */
bool table_decode_cell(const struct table *table, const char *bytes, size_t length,
                       struct buffer *text);

/* These three change only what table_render gives. */

/* Puts TEXT in a cell. A row that ends too soon is made longer. */
void table_replace(struct table *table, size_t row, size_t column, const char *text);

/* Adds an empty row at the end, and returns its index. Pointers to rows do not survive this. */
size_t table_add_row(struct table *table);
void table_drop_row(struct table *table, size_t row);

/* Takes all those changes back. */
void table_revert(struct table *table);

/* The text that a cell has after them. */
const char *row_new_text(const struct row *row, size_t column);

/* Appends the bytes of the file as it was read, but for those changes. One in a code page becomes
 * UTF-8 if they are not all ASCII. */
MUST_CHECK int table_render(const struct table *table, struct buffer *bytes, struct error *error);

/* Writes a new table that Excel opens correctly. A zeroed writer is empty. */
struct csv_writer {
    struct buffer text;
    bool in_row;
    bool quotes_all; /* for a reader that demands it */
};

void csv_writer_release(struct csv_writer *writer);

/* TEXT may be null or hold anything. What a spreadsheet would take for a formula gets an apostrophe
 * before it. */
void csv_put_text(struct csv_writer *writer, const char *text);

/* For what another program is to match exactly. */
void csv_put_verbatim(struct csv_writer *writer, const char *text);

/* NaN gives an empty cell. */
void csv_put_number(struct csv_writer *writer, double number);
void csv_end_row(struct csv_writer *writer);

/* Appends TEXT in quotes. */
void csv_quote(struct buffer *out, const char *text);
