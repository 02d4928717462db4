/* Lays out lists of problems, and statements. */
#include "report/text/overview.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "codec/escape.h"
#include "model/quantity.h"
#include "report/statement.h"
#include "statement/prose.h"

enum {
    INDENT = 2,
    LEVEL_INDENT = 4,
    MOST_LEVELS = 8,
    MOST_CELL_COLUMNS = 60,
    MOST_CELLS = 32,
    MOST_ROWS = 10000, /* of one paragraph */
};

char *overview_type(const struct problem *problem)
{
    return xasprintf("%s%s%s%s", problem->scoring ? "scoring" : "pass-fail",
                     problem->output_only ? ", output-only" : "",
                     problem->interactive ? ", interactive" : "",
                     problem->passes > 1 ? ", multi-pass" : "");
}

char *overview_time_limit(const struct problem *problem)
{
    int64_t ns = problem->limits.cpu_ns;
    if (problem->output_only)
        return xstrdup("none");
    return ns > 0 ? xasprintf("%g s", ns_to_seconds(ns)) : xstrdup("derived");
}

void overview_table_release(struct overview_table *table)
{
    ARRAY_EACH (row, &table->rows)
        strlist_release(row);
    ARRAY_RELEASE(&table->rows);
}

void overview_table_add(struct overview_table *table, const struct problem *problem)
{
    if (table->rows.count == 0) {
        ARRAY_PUSH(&table->rows, {0});
        strlist_split(table->rows.items, "Name Title Type Time Memory Cases", " ");
    }
    struct strlist row = {0};
    strlist_add(&row, problem->name);
    strlist_add(&row, problem->title);
    strlist_add_take(&row, overview_type(problem));
    strlist_add_take(&row, overview_time_limit(problem));
    strlist_add(&row,
                problem->output_only ? "none" : quantity_size(problem->limits.memory_bytes).text);
    strlist_addf(&row, "%zu", problem->cases.count);
    ARRAY_PUSH(&table->rows, row);
}

static void put_table(struct page *page, const struct overview_table *table, size_t indent)
{
    size_t widths[MOST_CELLS] = {0};
    ARRAY_EACH (row, &table->rows) {
        for (size_t i = 0; i < row->count && i < MOST_CELLS; i++) {
            size_t width = page_measure(row->items[i]);
            if (width > widths[i] && width <= MOST_CELL_COLUMNS)
                widths[i] = width;
        }
    }
    ARRAY_EACH (row, &table->rows) {
        size_t column = indent;
        for (size_t i = 0; i < row->count; i++) {
            page_pad(page, i > 0 && page->column + 2 > column ? page->column + 2 : column);
            page_put(page, row == table->rows.items ? TONE_STRONG : TONE_PLAIN, "%s",
                     row->items[i]);
            column += (i < MOST_CELLS ? widths[i] : 0) + 2;
        }
        page_end_line(page);
    }
}

void overview_table_put(struct page *page, const struct overview_table *table)
{
    put_table(page, table, 0);
}

static void put_lines(struct page *page, size_t indent, const struct buffer *text)
{
    for (size_t start = 0; start < text->length;) {
        const char *end = memchr(text->data + start, '\n', text->length - start);
        size_t length = end ? (size_t)(end - text->data) - start : text->length - start;
        AUTO(buffer) line = {0};
        escape_data_line(&line, text->data + start, length);
        if (length > 0)
            page_pad(page, indent);
        page_put(page, TONE_PLAIN, "%s", buffer_text(&line));
        page_end_line(page);
        start += length + 1;
    }
}

static void add_row(struct overview_table *table, const char *text)
{
    AUTO_FREE char *cells = text_trimmed(text);
    ARRAY_PUSH(&table->rows, {0});
    for (char *rest = cells; rest;)
        strlist_add_take(ARRAY_LAST(&table->rows), text_trimmed(strsep(&rest, "\t")));
}

static void put_block(struct page *page, const struct block *block)
{
    size_t level = block->depth < MOST_LEVELS ? (size_t)block->depth : MOST_LEVELS;
    size_t indent = block->kind == BLOCK_HEADING ? 0 : INDENT + level * LEVEL_INDENT;
    if (block->marker && indent > LEVEL_INDENT) {
        page_pad(page, indent - 1 - strnlen(block->marker, LEVEL_INDENT));
        page_put(page, TONE_PLAIN, "%s ", block->marker);
    }
    if (block->kind == BLOCK_VERBATIM) {
        put_lines(page, indent + LEVEL_INDENT, &block->text);
        return;
    }
    AUTO_FREE char *text = text_trimmed(buffer_text(&block->text));
    page_pad(page, indent);
    page_flow(page, block->kind == BLOCK_HEADING ? TONE_STRONG : TONE_PLAIN, MOST_ROWS, "%s", text);
}

static void put_prose(struct page *page, const struct prose *prose)
{
    AUTO(overview_table) table = {0};
    const struct block *first = prose->blocks.items;
    ARRAY_EACH (block, &prose->blocks) {
        if (block == first || (!block->joined && block[-1].kind != BLOCK_HEADING))
            page_end_line(page);
        if (block->kind != BLOCK_ROW) {
            put_block(page, block);
            continue;
        }
        add_row(&table, buffer_text(&block->text));
        if (block == ARRAY_LAST(&prose->blocks) || block[1].kind != BLOCK_ROW || !block[1].joined) {
            put_table(page, &table, INDENT + LEVEL_INDENT);
            overview_table_release(&table);
        }
    }
}

static int put_statement(struct page *page, const struct problem *problem, const char *path,
                         struct error *error)
{
    AUTO(buffer) text = {0};
    AUTO(prose) prose = {0};
    AUTO_FREE char *excuse = statement_excuse(problem, path);
    if (excuse) {
        page_end_line(page);
        page_put(page, TONE_PLAIN, "%s", excuse);
        page_end_line(page);
        return 0;
    }
    if (statement_read_text(problem, path, &text, error) < 0)
        return -1;
    if (text_ends_with(path, ".md"))
        prose_from_markdown(&prose, buffer_text(&text));
    else
        prose_from_latex(&prose, buffer_text(&text));
    put_prose(page, &prose);
    return 0;
}

static int put_sample_file(struct page *page, const char *kind, size_t number, const char *path,
                           struct error *error)
{
    AUTO(buffer) text = {0};
    int64_t unshown_bytes;
    if (!path)
        return 0;
    if (statement_read_sample(path, &text, &unshown_bytes, error) < 0)
        return -1;

    page_end_line(page);
    page_put(page, TONE_STRONG, "Sample %s %zu", kind, number);
    page_end_line(page);
    put_lines(page, INDENT, &text);
    if (text.length > 0 && unshown_bytes <= 0)
        return 0;
    page_pad(page, INDENT);
    if (text.length == 0)
        page_put(page, TONE_FAINT, "(empty)");
    else
        page_put(page, TONE_FAINT, "(and %s more)", quantity_size(unshown_bytes).text);
    page_end_line(page);
    return 0;
}

static void put_points(struct page *page, const struct problem *problem)
{
    ARRAY_EACH (check, &problem->checks)
        page_flow(page, TONE_FAINT, MOST_ROWS, "check: %s, %g point%s%s", check->name,
                  check->points, check->points == 1 ? "" : "s",
                  check->required ? ", required" : "");
    ARRAY_EACH (item, &problem->rubric)
        page_flow(page, TONE_FAINT, MOST_ROWS, "marked by hand: %s, %g point%s", item->name,
                  item->points, item->points == 1 ? "" : "s");
}

int overview_put_problem(struct page *page, const struct problem *problem,
                         const struct materials *materials, struct error *error)
{
    AUTO_FREE char *type = overview_type(problem);
    AUTO_FREE char *time = overview_time_limit(problem);
    page_put(page, TONE_STRONG, "%s", problem->title);
    page_end_line(page);
    page_put(page, TONE_FAINT, "%s; ", type);
    if (!problem->output_only)
        page_put(page, TONE_FAINT, "time limit %s; memory limit %s; ", time,
                 quantity_size(problem->limits.memory_bytes).text);
    page_put(page, TONE_FAINT, "%zu case%s", problem->cases.count,
             text_plural(problem->cases.count));
    page_end_line(page);
    if (signature_present(&problem->signature)) {
        AUTO_FREE char *function = signature_describe(&problem->signature);
        page_flow(page, TONE_FAINT, MOST_ROWS, "a program, or %s.%s",
                  problem->signature.classes.items[0], function);
    }
    put_points(page, problem);
    if (put_statement(page, problem, materials->statement_path, error) < 0)
        return -1;

    size_t number = 0;
    ARRAY_EACH (sample, &materials->samples) {
        number++;
        if (put_sample_file(page, "interaction", number, sample->interaction_path, error) < 0 ||
            put_sample_file(page, "input", number, sample->input_path, error) < 0 ||
            put_sample_file(page, "output", number, sample->output_path, error) < 0)
            return -1;
    }
    return 0;
}
