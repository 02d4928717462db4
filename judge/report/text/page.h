/* Lays text out for a terminal. All the text that is put on a page is escaped, so a view cannot
 * forget to. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "model/verdict.h"
#include "report/text/terminal.h"

enum tone {
    TONE_PLAIN,
    TONE_STRONG,
    TONE_FAINT,
    TONE_GOOD,
    TONE_BAD,
    TONE_WARNING,
};

enum symbol {
    SYMBOL_ELLIPSIS,
    SYMBOL_GUTTER,
    SYMBOL_SPACE, /* a space that has to be seen */
    SYMBOL_ARROW,
    SYMBOL_BAR_FULL,
    SYMBOL_BAR_EMPTY,
};

enum {
    PAGE_LABEL_COLUMNS = 10,
    PAGE_PROSE_ROWS = 8,
};

/* Set `terminal`, and leave the rest zeroed. */
struct page {
    struct terminal terminal;
    struct buffer text;
    size_t column; /* from 0 */
    size_t rows;   /* that the ended lines fill, with those that the terminal will wrap */
};

void page_release(struct page *page);

/* A failure shows in ferror(STREAM). */
void page_write(const struct page *page, FILE *stream);

/* The columns that are left in this line. A file or a pipe counts as 80 wide. */
size_t page_room(const struct page *page);

const char *page_symbol(const struct page *page, enum symbol symbol);
enum tone verdict_tone(enum verdict verdict);

/* Adds text to the line, however long it is. */
void page_put(struct page *page, enum tone tone, const char *format, ...) PRINTF_LIKE(3);

/* Adds TEXT, or as much of it as fits in COLUMNS with an ellipsis. */
void page_put_within(struct page *page, enum tone tone, size_t columns, const char *text);

/* Adds prose and ends the line. On a terminal it is wrapped, below where it began. What would pass
 * about MOST_ROWS rows is cut. */
void page_flow(struct page *page, enum tone tone, size_t most_rows, const char *format, ...)
    PRINTF_LIKE(4);

/* Adds spaces up to COLUMN. */
void page_pad(struct page *page, size_t column);

/* Begins a line with LABEL, which may be empty, in a column of its own. */
void page_label(struct page *page, const char *label);

/* A whole line: LABEL, and then plain prose of up to PAGE_PROSE_ROWS rows. */
void page_fact(struct page *page, const char *label, const char *format, ...) PRINTF_LIKE(3);

void page_end_line(struct page *page);

/* The columns that page_put would fill with TEXT. */
size_t page_measure(const char *text);
