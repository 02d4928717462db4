/* Splits an input, and puts it together again. */
#include "setter/shrink/grid.h"

#include <inttypes.h>

enum {
    MOST_DIGITS = 19
};

static bool is_blank(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static bool read_integer(const char *text, size_t length, int64_t *value)
{
    size_t sign = text[0] == '-';
    if (length == sign || length > sign + MOST_DIGITS || (text[sign] == '0' && length > 1))
        return false;
    uint64_t magnitude = 0;
    for (size_t i = sign; i < length; i++) {
        if (text[i] < '0' || text[i] > '9')
            return false;
        magnitude = 10 * magnitude + (uint64_t)(text[i] - '0');
    }
    if (magnitude > INT64_MAX)
        return false;
    *value = sign ? -(int64_t)magnitude : (int64_t)magnitude;
    return true;
}

void grid_init(struct grid *grid, const char *text, size_t length)
{
    *grid = (struct grid){.text = text};
    for (uint32_t at = 0; at < length;) {
        struct grid_row row = {.start = at, .first_cell = (uint32_t)grid->cells.count};
        while (at < length && text[at] != '\n') {
            struct grid_cell cell = {.start = at};
            while (at < length && !is_blank(text[at]))
                at++;
            cell.length = at - cell.start;
            if (cell.length == 0) {
                at++;
                continue;
            }
            cell.is_integer = read_integer(text + cell.start, cell.length, &cell.value);
            ARRAY_PUSH(&grid->cells, cell);
            row.width++;
        }
        at += at < length;
        row.end = at;
        ARRAY_PUSH(&grid->rows, row);
    }
}

void grid_release(struct grid *grid)
{
    ARRAY_RELEASE(&grid->rows);
    ARRAY_RELEASE(&grid->cells);
}

size_t grid_cell_at(const struct grid *grid, size_t row)
{
    return row < grid->rows.count ? grid->rows.items[row].first_cell : grid->cells.count;
}

void draft_init(struct draft *draft, const struct grid *grid)
{
    *draft = (struct draft){grid, xcalloc(grid->rows.count + 1, sizeof *draft->dropped_rows),
                            xcalloc(grid->cells.count + 1, sizeof *draft->cells)};
    for (size_t i = 0; i < grid->cells.count; i++)
        draft->cells[i].value = grid->cells.items[i].value;
}

void draft_release(struct draft *draft)
{
    free(draft->dropped_rows);
    free(draft->cells);
}

void draft_drop_rows(struct draft *draft, size_t first, size_t count)
{
    for (size_t i = first; i < first + count; i++)
        draft->dropped_rows[i] = true;
    size_t cell = grid_cell_at(draft->grid, first);
    draft_drop_cells(draft, cell, grid_cell_at(draft->grid, first + count) - cell);
}

void draft_drop_cells(struct draft *draft, size_t first, size_t count)
{
    for (size_t i = first; i < first + count; i++)
        draft->cells[i].dropped = true;
}

static void render_cell(const struct draft *draft, size_t index, struct buffer *text)
{
    const struct grid_cell *cell = &draft->grid->cells.items[index];
    const struct revision *revision = &draft->cells[index];
    const char *start = draft->grid->text + cell->start;
    if (revision->value != cell->value && revision->cut_length == 0) {
        buffer_printf(text, "%" PRId64, revision->value);
        return;
    }
    size_t cut_end = revision->cut_start + revision->cut_length;
    buffer_append(text, start, revision->cut_start);
    buffer_append(text, start + cut_end, cell->length - cut_end);
}

static void render_row(const struct draft *draft, const struct grid_row *row, struct buffer *text)
{
    const struct grid *grid = draft->grid;
    size_t gap = row->start;
    bool begun = false;
    for (size_t i = row->first_cell; i < row->first_cell + row->width; i++) {
        const struct grid_cell *cell = &grid->cells.items[i];
        bool stays = !draft->cells[i].dropped;
        if (i == row->first_cell || (begun && stays))
            buffer_append(text, grid->text + gap, cell->start - gap);
        if (stays)
            render_cell(draft, i, text);
        begun |= stays;
        gap = cell->start + cell->length;
    }
    buffer_append(text, grid->text + gap, row->end - gap);
}

void draft_render(const struct draft *draft, struct buffer *text)
{
    for (size_t i = 0; i < draft->grid->rows.count; i++) {
        if (!draft->dropped_rows[i])
            render_row(draft, &draft->grid->rows.items[i], text);
    }
}
