/* The moves that drop whole blocks, and items that no heading of a block counts. */
#include <sys/param.h>

#include "setter/shrink/move.h"

static void list_blocks(const struct parsed_input *parsed, struct targets *targets)
{
    if (parsed->placement && parsed->placement->blocks.count > 1)
        ARRAY_PUSH(&targets->list, {.extent = parsed->placement->blocks.count});
}

static bool drop_blocks(const struct parsed_input *parsed, const struct target *target,
                        struct range range, int variant, struct draft *draft)
{
    (void)variant;
    const struct placement *placement = parsed->placement;
    const struct input_block *blocks = placement->blocks.items;
    size_t first = blocks[range.first].starts[0];
    size_t end = blocks[range.first + range.count - 1].starts[placement->format->part_count];
    draft_drop_rows(draft, first, end - first);
    if (placement->format->repetition == BLOCKS_COUNTED)
        draft->cells[0].value -= (int64_t)range.count;
    return range.count < target->extent;
}

const struct move move_drop_blocks = {list_blocks, drop_blocks, .variants = 1};

/* The place of such a target is a row. */
enum loose_kind {
    LOOSE_ROWS,
    LOOSE_CELLS,
    LOOSE_CHARACTERS,   /* of the row's last cell */
    COUNTED_CELLS,      /* by the row's first cell */
    COUNTED_CHARACTERS, /* likewise */
};

static void list_in_row(const struct parsed_input *parsed, const struct part *part, size_t row,
                        struct targets *targets)
{
    const struct grid *grid = parsed->grid;
    size_t width = grid->rows.items[row].width;
    size_t length = row_last_length(grid, row);
    bool is_word = width > 0 && !grid->cells.items[grid_cell_at(grid, row + 1) - 1].is_integer;
    if (amount_uses(&part->width, OWN_HEADING))
        ARRAY_PUSH(&targets->list, {width - 1, .place = row, .kind = COUNTED_CELLS});
    else if (part->ragged && (part->extent == ROWS_ONE || !parsed->careful))
        ARRAY_PUSH(&targets->list, {width, .place = row, .kind = LOOSE_CELLS});

    if (amount_uses(&part->length, OWN_HEADING))
        ARRAY_PUSH(&targets->list, {length, .place = row, .kind = COUNTED_CHARACTERS});
    else if (is_word && length > 1 && part->length.factor == 0 &&
             (part->free_length || !parsed->careful))
        ARRAY_PUSH(&targets->list, {length, .place = row, .kind = LOOSE_CHARACTERS});
}

static void list_loose(const struct parsed_input *parsed, struct targets *targets)
{
    if (!parsed->placement)
        return;
    const struct input_format *format = parsed->placement->format;
    ARRAY_EACH (block, &parsed->placement->blocks) {
        for (size_t i = 0; i < format->part_count; i++) {
            size_t first = block->starts[i];
            size_t end = block->starts[i + 1];
            if (format->parts[i].extent == ROWS_REST && !(format->rigid && parsed->careful))
                ARRAY_PUSH(&targets->list, {end - first, .place = first, .kind = LOOSE_ROWS});
            for (size_t row = first; row < end; row++)
                list_in_row(parsed, &format->parts[i], row, targets);
        }
    }
}

static bool drop_loose(const struct parsed_input *parsed, const struct target *target,
                       struct range range, int variant, struct draft *draft)
{
    (void)variant;
    const struct grid_row *row = &parsed->grid->rows.items[target->place];
    struct revision *last = &draft->cells[row->first_cell + MAX(row->width, 1) - 1];
    if (target->kind == COUNTED_CELLS || target->kind == COUNTED_CHARACTERS)
        draft->cells[row->first_cell].value -= (int64_t)range.count;

    if (target->kind == LOOSE_ROWS) {
        draft_drop_rows(draft, target->place + range.first, range.count);
    } else if (target->kind == LOOSE_CELLS || target->kind == COUNTED_CELLS) {
        size_t lead = target->kind == COUNTED_CELLS;
        draft_drop_cells(draft, row->first_cell + lead + range.first, range.count);
    } else {
        last->cut_start = (uint32_t)range.first;
        last->cut_length = (uint32_t)range.count;
    }
    return target->kind == COUNTED_CELLS || range.count < target->extent;
}

const struct move move_drop_loose = {list_loose, drop_loose, .variants = 1};

enum {
    /* The count is looked for among so many of the input's first cells, and of those before the
     * range. It may count what is dropped, or records of which that is one. */
    SUSPECTS_AT_START = 4,
    SUSPECTS = SUSPECTS_AT_START + 2,
    BLIND_VARIANTS = 1 + 2 * SUSPECTS,
};

static void list_blindly(const struct parsed_input *parsed, struct targets *targets)
{
    ARRAY_PUSH(&targets->list, {parsed->grid->rows.count, .kind = LOOSE_ROWS});
    ARRAY_PUSH(&targets->list, {parsed->grid->cells.count, .kind = LOOSE_CELLS});
}

/* Returns the row in which the range begins. */
static size_t drop_cells_and_emptied_rows(struct draft *draft, struct range range)
{
    const struct grid *grid = draft->grid;
    size_t holder = 0;
    draft_drop_cells(draft, range.first, range.count);
    for (size_t i = 0; i < grid->rows.count; i++) {
        const struct grid_row *row = &grid->rows.items[i];
        if (row->first_cell <= range.first)
            holder = i;
        draft->dropped_rows[i] = row->width > 0 && row->first_cell >= range.first &&
                                 row->first_cell + row->width <= range.first + range.count;
    }
    return holder;
}

static bool drop_blindly(const struct parsed_input *parsed, const struct target *target,
                         struct range range, int variant, struct draft *draft)
{
    const struct grid *grid = parsed->grid;
    size_t row = range.first;
    size_t first_cell = range.first;
    if (target->kind == LOOSE_ROWS) {
        draft_drop_rows(draft, range.first, range.count);
        first_cell = grid_cell_at(grid, row);
    } else {
        row = drop_cells_and_emptied_rows(draft, range);
    }
    if (variant == 0)
        return true;

    size_t suspect = (size_t)(variant - 1) % SUSPECTS;
    int64_t less = variant <= SUSPECTS ? (int64_t)range.count : 1;
    if (suspect >= SUSPECTS_AT_START)
        suspect = grid_cell_at(grid, row - MIN(row, suspect - SUSPECTS_AT_START));
    if (suspect >= first_cell || grid->cells.items[suspect].value < less)
        return false;
    draft->cells[suspect].value -= less;
    return true;
}

const struct move move_drop_blindly = {list_blindly, drop_blindly, .variants = BLIND_VARIANTS};
