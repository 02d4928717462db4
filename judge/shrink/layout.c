/* Holds a layout against a sheet. */
#include "shrink/layout.h"

size_t heading_cell(const struct sheet *sheet, const struct block *block, size_t heading,
                    size_t row)
{
    bool own = heading == OWN_HEADING;
    const struct row *holder =
        &sheet->rows.items[own ? row : block->starts[heading / MOST_COLUMNS]];
    size_t column = own ? 0 : heading % MOST_COLUMNS;
    if (column >= holder->width || !sheet->cells.items[holder->first_cell + column].is_integer)
        return SIZE_MAX;
    return holder->first_cell + column;
}

int64_t amount_value(const struct amount *amount, const struct sheet *sheet,
                     const struct block *block, size_t row)
{
    size_t cell = heading_cell(sheet, block, amount->heading, row);
    int64_t value = cell == SIZE_MAX ? -1 : sheet->cells.items[cell].value;
    return value < 0 || value > SHEET_MOST_BYTES ? -1 : amount->factor * value + amount->offset;
}

bool layout_counts_with(const struct layout *layout, size_t heading)
{
    for (const struct part *part = layout->parts; part < layout->parts + layout->part_count;
         part++) {
        if (amount_uses(&part->rows, heading) || amount_uses(&part->width, heading) ||
            amount_uses(&part->length, heading))
            return true;
    }
    return false;
}

size_t row_last_length(const struct sheet *sheet, size_t row)
{
    const struct row *own = &sheet->rows.items[row];
    return own->width == 0 ? 0 : sheet->cells.items[own->first_cell + own->width - 1].length;
}

static bool place_block(const struct layout *layout, const struct sheet *sheet, size_t row,
                        struct block *block)
{
    for (size_t i = 0; i < layout->part_count; i++) {
        const struct part *part = &layout->parts[i];
        int64_t left = (int64_t)(sheet->rows.count - row);
        block->starts[i] = row;
        int64_t rows = part->extent == ROWS_ONE    ? 1
                       : part->extent == ROWS_REST ? left
                                                   : amount_value(&part->rows, sheet, block, row);
        if (rows < 0 || rows > left)
            return false;
        row += (size_t)rows;
    }
    block->starts[layout->part_count] = row;
    return true;
}

static bool begins_with_count(const struct sheet *sheet)
{
    return sheet->rows.count > 0 && sheet->rows.items[0].width == 1 &&
           sheet->cells.items[0].is_integer && sheet->cells.items[0].value > 0;
}

bool layout_begins(const struct layout *layout, const struct sheet *sheet, struct block *block)
{
    bool counted = layout->repetition == BLOCKS_COUNTED;
    return (!counted || begins_with_count(sheet)) && place_block(layout, sheet, counted, block);
}

/* The rows, without the blank ones at the end. */
static size_t count_filled_rows(const struct sheet *sheet)
{
    size_t count = sheet->rows.count;
    while (count > 0 && sheet->rows.items[count - 1].width == 0)
        count--;
    return count;
}

static bool marks_the_end(const struct sheet *sheet, size_t row)
{
    const struct cell *cell = &sheet->cells.items[sheet->rows.items[row].first_cell];
    return cell->is_integer && cell->value <= 0;
}

bool placement_init(struct placement *placement, const struct layout *layout,
                    const struct sheet *sheet)
{
    *placement = (struct placement){.layout = layout, .sheet = sheet};
    struct block block;
    if (!layout_begins(layout, sheet, &block))
        return false;
    size_t filled = count_filled_rows(sheet);
    size_t wanted = layout->repetition == BLOCKS_COUNTED ? (size_t)sheet->cells.items[0].value : 1;
    for (;;) {
        ARRAY_PUSH(&placement->blocks, block);
        size_t row = block.starts[layout->part_count];
        if (layout->repetition != BLOCKS_TO_END && placement->blocks.count == wanted)
            return row >= filled;
        if (layout->repetition == BLOCKS_TO_END &&
            (row >= filled || (row + 1 == filled && marks_the_end(sheet, row))))
            return true;
        if (row == block.starts[0] || !place_block(layout, sheet, row, &block))
            return false;
    }
}

void placement_release(struct placement *placement)
{
    ARRAY_RELEASE(&placement->blocks);
}

static bool row_is_exact(const struct part *part, const struct sheet *sheet,
                         const struct block *block, size_t row)
{
    size_t width = sheet->rows.items[row].width;
    if (part->columns > 0 && width != part->columns)
        return false;
    if (part->width.factor != 0 && amount_value(&part->width, sheet, block, row) != (int64_t)width)
        return false;
    return part->length.factor == 0 ||
           amount_value(&part->length, sheet, block, row) == (int64_t)row_last_length(sheet, row);
}

bool placement_is_exact(const struct placement *placement)
{
    const struct layout *layout = placement->layout;
    ARRAY_EACH (block, &placement->blocks) {
        for (size_t i = 0; i < layout->part_count; i++) {
            for (size_t row = block->starts[i]; row < block->starts[i + 1]; row++) {
                if (!row_is_exact(&layout->parts[i], placement->sheet, block, row))
                    return false;
            }
        }
    }
    return true;
}
