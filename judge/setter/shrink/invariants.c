/* Looks at one part of one block at a time. */
#include "setter/shrink/invariants.h"

#include <string.h>
#include <sys/param.h>

#include "setter/shrink/labels.h"

/* One part of one block. */
struct block_part {
    const struct grid *grid;
    const struct part *part;
    size_t first_row;
    size_t end_row;
    struct column_invariants *columns;
    int64_t headings[MOST_HEADINGS]; /* -1 for each that is no integer, or is not before the part */
};

/* The cells that an invariant such as "ascending" is about. */
struct cell_series {
    size_t first;
    size_t count;
    size_t stride;
};

void invariants_init(struct invariants *invariants)
{
    memset(invariants, 0xff, sizeof *invariants);
}

size_t part_column(const struct part *part, size_t index)
{
    if (part->columns > 0)
        return index;
    bool is_led =
        amount_uses(&part->width, OWN_HEADING) || (part->ragged && part->extent != ROWS_ONE);
    return is_led && index > 0;
}

static void demand(struct column_invariants *column, uint64_t invariant, bool holds)
{
    if (!holds)
        column->kept &= ~invariant;
}

static void observe_bounds(const struct block_part *view, struct column_invariants *column,
                           int64_t least, int64_t most)
{
    for (size_t heading = 0; heading < MOST_HEADINGS; heading++) {
        if (least < 0 || most > view->headings[heading])
            column->up_to &= ~HEADING_BIT(heading);
        if (least < 0 || most >= view->headings[heading])
            column->below &= ~HEADING_BIT(heading);
    }
}

static void observe_series(const struct block_part *view, struct column_invariants *column,
                           struct cell_series series)
{
    AUTO(labels) seen = {0};
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    for (size_t i = 0; i < series.count; i++) {
        const struct grid_cell *cell = &view->grid->cells.items[series.first + i * series.stride];
        if (!cell->is_integer) {
            column->kept &= INVARIANT_FILLED | INVARIANT_DISTINCT_ROWS;
            column->up_to = column->below = column->connects = 0;
            return;
        }
        demand(column, INVARIANT_NOT_ZERO, cell->value != 0);
        demand(column, INVARIANT_ASCENDING, cell->value >= most);
        demand(column, INVARIANT_DESCENDING, cell->value <= least);
        demand(column, INVARIANT_BACKWARD, cell->value <= (int64_t)i + 1);
        least = MIN(least, cell->value);
        most = MAX(most, cell->value);
        if (column->kept & INVARIANT_DISTINCT)
            ARRAY_PUSH(&seen.values, cell->value);
    }
    demand(column, INVARIANT_DISTINCT, labels_settle(&seen));
    if (series.count > 0)
        observe_bounds(view, column, least, most);
}

static const struct grid_cell *cells_of(const struct block_part *view, size_t row)
{
    return &view->grid->cells.items[view->grid->rows.items[row].first_cell];
}

/* FNV-1a. A collision only costs a candidate. */
static int64_t hash(const void *bytes, size_t length)
{
    uint64_t sum = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < length; i++)
        sum = (sum ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return (int64_t)sum;
}

static void observe_edges(const struct block_part *view)
{
    AUTO(labels) vertices = {0};
    AUTO(labels) pairs = {0};
    for (size_t row = view->first_row; row < view->end_row; row++) {
        const struct grid_cell *cells = cells_of(view, row);
        const int64_t ends[] = {MIN(cells[0].value, cells[1].value),
                                MAX(cells[0].value, cells[1].value)};
        ARRAY_PUSH(&vertices.values, ends[0]);
        ARRAY_PUSH(&vertices.values, ends[1]);
        ARRAY_PUSH(&pairs.values, hash(ends, sizeof ends));
    }
    demand(view->columns, INVARIANT_DISTINCT_PAIRS, labels_settle(&pairs));
    labels_settle(&vertices);
    int64_t connected = 1;
    for (size_t row = view->first_row; row < view->end_row; row++)
        connected +=
            labels_join(&vertices, cells_of(view, row)[0].value, cells_of(view, row)[1].value);
    for (size_t heading = 0; heading < MOST_HEADINGS; heading++) {
        if (view->headings[heading] != connected)
            view->columns->connects &= ~HEADING_BIT(heading);
    }
}

static void observe_records(const struct block_part *view)
{
    size_t width = view->part->columns;
    for (size_t row = view->first_row; row < view->end_row; row++) {
        const struct grid_cell *cells = cells_of(view, row);
        for (size_t i = 0; i + 1 < width; i++) {
            demand(&view->columns[i], INVARIANT_NOT_NEXT, cells[i].value != cells[i + 1].value);
            demand(&view->columns[i], INVARIANT_UP_TO_NEXT, cells[i].value <= cells[i + 1].value);
            demand(&view->columns[i], INVARIANT_DOWN_TO_NEXT, cells[i].value >= cells[i + 1].value);
        }
    }
    size_t first = grid_cell_at(view->grid, view->first_row);
    for (size_t i = 0; i < width; i++)
        observe_series(view, &view->columns[i],
                       (struct cell_series){first + i, view->end_row - view->first_row, width});
    if (width >= 2 && view->part->extent != ROWS_ONE &&
        (view->columns->connects != 0 || (view->columns->kept & INVARIANT_DISTINCT_PAIRS)))
        observe_edges(view);
}

static void observe_lists(const struct block_part *view)
{
    size_t lead = part_column(view->part, 1);
    for (size_t i = view->first_row; i < view->end_row; i++) {
        const struct grid_row *row = &view->grid->rows.items[i];
        if (row->width < lead)
            continue;
        observe_series(view, &view->columns[0], (struct cell_series){row->first_cell, lead, 1});
        observe_series(view, &view->columns[lead],
                       (struct cell_series){row->first_cell + lead, row->width - lead, 1});
    }
}

static void observe_rows(const struct block_part *view)
{
    AUTO(labels) texts = {0};
    demand(view->columns, INVARIANT_FILLED, view->end_row > view->first_row);
    for (size_t i = view->first_row; i < view->end_row; i++) {
        const struct grid_row *row = &view->grid->rows.items[i];
        demand(view->columns, INVARIANT_FILLED, row->width > 0);
        if (view->columns->kept & INVARIANT_DISTINCT_ROWS)
            ARRAY_PUSH(&texts.values, hash(view->grid->text + row->start, row->end - row->start));
    }
    demand(view->columns, INVARIANT_DISTINCT_ROWS, labels_settle(&texts));
}

static void observe_block(struct invariants *invariants, const struct placement *placement,
                          const struct input_block *block)
{
    struct block_part view = {.grid = placement->grid};
    memset(view.headings, 0xff, sizeof view.headings);
    for (size_t i = 0; i < placement->format->part_count; i++) {
        view.part = &placement->format->parts[i];
        view.first_row = block->starts[i];
        view.end_row = block->starts[i + 1];
        view.columns = invariants->columns[i];
        observe_rows(&view);
        if (view.part->columns > 0)
            observe_records(&view);
        else
            observe_lists(&view);
        for (size_t column = 0; view.part->extent == ROWS_ONE && column < view.part->columns;
             column++) {
            const struct grid_cell *cell = &cells_of(&view, view.first_row)[column];
            view.headings[i * MOST_COLUMNS + column] = cell->is_integer ? cell->value : -1;
        }
    }
}

void invariants_observe(struct invariants *invariants, const struct placement *placement)
{
    ARRAY_EACH (block, &placement->blocks)
        observe_block(invariants, placement, block);
}

/* A problem would not state two counts if they had to be equal. */
void invariants_relax(struct invariants *invariants, const struct input_format *format)
{
    const uint64_t equal = INVARIANT_UP_TO_NEXT | INVARIANT_DOWN_TO_NEXT;
    for (size_t heading = 0; heading + 1 < MOST_HEADINGS; heading++) {
        uint64_t *kept = &invariants->columns[heading / MOST_COLUMNS][heading % MOST_COLUMNS].kept;
        if ((*kept & equal) == equal && input_format_counts_with(format, heading) &&
            input_format_counts_with(format, heading + 1))
            *kept &= ~equal;
    }
}

bool invariants_kept_by(const struct invariants *invariants, const struct placement *placement)
{
    struct invariants left = *invariants;
    invariants_observe(&left, placement);
    return memcmp(&left, invariants, sizeof left) == 0;
}
