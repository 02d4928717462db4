/* Fits a format to a grid, and finds where each of its parts lies. */
#include "setter/shrink/input_format.h"

size_t heading_cell(const struct grid *grid, const struct input_block *block, size_t heading,
                    size_t row)
{
    bool own = heading == OWN_HEADING;
    const struct grid_row *holder =
        &grid->rows.items[own ? row : block->starts[heading / MOST_COLUMNS]];
    size_t column = own ? 0 : heading % MOST_COLUMNS;
    if (column >= holder->width || !grid->cells.items[holder->first_cell + column].is_integer)
        return SIZE_MAX;
    return holder->first_cell + column;
}

int64_t amount_value(const struct amount *amount, const struct grid *grid,
                     const struct input_block *block, size_t row)
{
    size_t cell = heading_cell(grid, block, amount->heading, row);
    int64_t value = cell == SIZE_MAX ? -1 : grid->cells.items[cell].value;
    return value < 0 || value > GRID_MOST_BYTES ? -1 : amount->factor * value + amount->offset;
}

bool input_format_counts_with(const struct input_format *format, size_t heading)
{
    for (const struct part *part = format->parts; part < format->parts + format->part_count;
         part++) {
        if (amount_uses(&part->rows, heading) || amount_uses(&part->width, heading) ||
            amount_uses(&part->length, heading))
            return true;
    }
    return false;
}

size_t row_last_length(const struct grid *grid, size_t row)
{
    const struct grid_row *own = &grid->rows.items[row];
    return own->width == 0 ? 0 : grid->cells.items[own->first_cell + own->width - 1].length;
}

static bool place_block(const struct input_format *format, const struct grid *grid, size_t row,
                        struct input_block *block)
{
    for (size_t i = 0; i < format->part_count; i++) {
        const struct part *part = &format->parts[i];
        int64_t left = (int64_t)(grid->rows.count - row);
        block->starts[i] = row;
        int64_t rows = part->extent == ROWS_ONE    ? 1
                       : part->extent == ROWS_REST ? left
                                                   : amount_value(&part->rows, grid, block, row);
        if (rows < 0 || rows > left)
            return false;
        row += (size_t)rows;
    }
    block->starts[format->part_count] = row;
    return true;
}

static bool begins_with_count(const struct grid *grid)
{
    return grid->rows.count > 0 && grid->rows.items[0].width == 1 &&
           grid->cells.items[0].is_integer && grid->cells.items[0].value > 0;
}

bool input_format_begins(const struct input_format *format, const struct grid *grid,
                         struct input_block *block)
{
    bool counted = format->repetition == BLOCKS_COUNTED;
    return (!counted || begins_with_count(grid)) && place_block(format, grid, counted, block);
}

/* The rows, without the blank ones at the end. */
static size_t count_filled_rows(const struct grid *grid)
{
    size_t count = grid->rows.count;
    while (count > 0 && grid->rows.items[count - 1].width == 0)
        count--;
    return count;
}

static bool marks_the_end(const struct grid *grid, size_t row)
{
    const struct grid_cell *cell = &grid->cells.items[grid->rows.items[row].first_cell];
    return cell->is_integer && cell->value <= 0;
}

bool placement_init(struct placement *placement, const struct input_format *format,
                    const struct grid *grid)
{
    *placement = (struct placement){.format = format, .grid = grid};
    struct input_block block;
    if (!input_format_begins(format, grid, &block))
        return false;
    size_t filled = count_filled_rows(grid);
    size_t wanted = format->repetition == BLOCKS_COUNTED ? (size_t)grid->cells.items[0].value : 1;
    for (;;) {
        ARRAY_PUSH(&placement->blocks, block);
        size_t row = block.starts[format->part_count];
        if (format->repetition != BLOCKS_TO_END && placement->blocks.count == wanted)
            return row >= filled;
        if (format->repetition == BLOCKS_TO_END &&
            (row >= filled || (row + 1 == filled && marks_the_end(grid, row))))
            return true;
        if (row == block.starts[0] || !place_block(format, grid, row, &block))
            return false;
    }
}

void placement_release(struct placement *placement)
{
    ARRAY_RELEASE(&placement->blocks);
}

static bool row_is_exact(const struct part *part, const struct grid *grid,
                         const struct input_block *block, size_t row)
{
    size_t width = grid->rows.items[row].width;
    if (part->columns > 0 && width != part->columns)
        return false;
    if (part->width.factor != 0 && amount_value(&part->width, grid, block, row) != (int64_t)width)
        return false;
    return part->length.factor == 0 ||
           amount_value(&part->length, grid, block, row) == (int64_t)row_last_length(grid, row);
}

bool placement_is_exact(const struct placement *placement)
{
    const struct input_format *format = placement->format;
    ARRAY_EACH (block, &placement->blocks) {
        for (size_t i = 0; i < format->part_count; i++) {
            for (size_t row = block->starts[i]; row < block->starts[i + 1]; row++) {
                if (!row_is_exact(&format->parts[i], placement->grid, block, row))
                    return false;
            }
        }
    }
    return true;
}
