/* The move that lowers a heading, and drops as many items from all that it counts.
 *
 * Other numbers may name those items: the ends of an edge or of a range, or the entries of a
 * permutation. They are the ones that have always lain between 0 and the heading, and are called
 * labels here. Each variant of the move is another idea of what should become of them. */
#include <sys/param.h>

#include "setter/shrink/labels.h"
#include "setter/shrink/move.h"

enum label_mode {
    LABELS_STAY,
    LABELS_SHIFT,    /* they follow their items, or go to the item before: ranges, parents */
    LABELS_RANK,     /* those that are left close up: permutations */
    LABELS_CONTRACT, /* the ends of each dropped row become one, and all close up: trees */
    LABELS_DROP,     /* the rows that name a dropped item go too: graphs */
    VARIANTS,
};

enum {
    MOST_UNUSED_LABELS = 16 /* a heading that counts nothing is only a bound beyond this */
};

struct cut {
    const struct parsed_input *parsed;
    const struct input_format *format;
    const struct input_block *block;
    size_t heading;
    struct range range;
    struct draft *draft;
    int64_t base; /* the label of the first item */
    ARRAY(struct label {
        size_t part;
        size_t row;
        size_t cell;
    }) labels;
};

static void cut_release(struct cut *cut)
{
    ARRAY_RELEASE(&cut->labels);
}

static bool is_label(const struct parsed_input *parsed, size_t heading, size_t part, size_t column)
{
    const struct input_format *format = parsed->placement->format;
    bool own_count = column == 0 && (amount_uses(&format->parts[part].width, OWN_HEADING) ||
                                     amount_uses(&format->parts[part].length, OWN_HEADING));
    return part > heading / MOST_COLUMNS && !own_count &&
           (parsed->invariants->columns[part][column].up_to & HEADING_BIT(heading)) &&
           !input_format_counts_with(format, part * MOST_COLUMNS + column);
}

static bool has_labels(const struct parsed_input *parsed, size_t heading)
{
    const struct input_format *format = parsed->placement->format;
    for (size_t part = 0; part < format->part_count; part++) {
        for (size_t i = 0; i < MAX(format->parts[part].columns, 2); i++) {
            if (is_label(parsed, heading, part, part_column(&format->parts[part], i)))
                return true;
        }
    }
    return false;
}

static void list_counted(const struct parsed_input *parsed, struct targets *targets)
{
    const struct placement *placement = parsed->placement;
    const struct grid *grid = parsed->grid;
    for (size_t i = 0; placement && i < placement->blocks.count; i++) {
        const struct input_format *format = placement->format;
        for (size_t heading = 0; heading < format->part_count * MOST_COLUMNS; heading++) {
            const struct part *part = &format->parts[heading / MOST_COLUMNS];
            if (part->extent != ROWS_ONE || heading % MOST_COLUMNS >= part->columns)
                continue;
            size_t cell = heading_cell(grid, &placement->blocks.items[i], heading, 0);
            int64_t value = cell == SIZE_MAX ? 0 : grid->cells.items[cell].value;
            if (value > 0 && (input_format_counts_with(format, heading) ||
                              ((size_t)value <= grid->cells.count + MOST_UNUSED_LABELS &&
                               has_labels(parsed, heading))))
                ARRAY_PUSH(&targets->list, {(size_t)value, i, .place = heading});
        }
    }
}

static void find_labels(struct cut *cut)
{
    const struct grid *grid = cut->parsed->grid;
    cut->base = 1;
    for (size_t part = 0; part < cut->format->part_count; part++) {
        for (size_t row = cut->block->starts[part]; row < cut->block->starts[part + 1]; row++) {
            for (size_t i = 0; i < grid->rows.items[row].width; i++) {
                size_t column = part_column(&cut->format->parts[part], i);
                const struct column_invariants *invariants =
                    &cut->parsed->invariants->columns[part][column];
                size_t cell = grid->rows.items[row].first_cell + i;
                if (!is_label(cut->parsed, cut->heading, part, column) ||
                    !grid->cells.items[cell].is_integer)
                    continue;
                ARRAY_PUSH(&cut->labels, {part, row, cell});
                if (!(invariants->kept & INVARIANT_NOT_ZERO) &&
                    (invariants->below & HEADING_BIT(cut->heading)))
                    cut->base = 0;
            }
        }
    }
}

/* The range among the items that AMOUNT gives. Of n - 1 items, the first goes with the second. */
static struct range range_in(const struct cut *cut, const struct amount *amount)
{
    size_t first = cut->range.first - (amount->offset < 0 && cut->range.first > 0);
    size_t factor = (size_t)amount->factor;
    return (struct range){first * factor, cut->range.count * factor};
}

static bool drop_items(struct cut *cut, size_t index)
{
    const struct grid *grid = cut->parsed->grid;
    const struct part *part = &cut->format->parts[index];
    size_t first_row = cut->block->starts[index];
    size_t end_row = cut->block->starts[index + 1];
    if (amount_uses(&part->rows, cut->heading)) {
        struct range rows = range_in(cut, &part->rows);
        if (first_row + rows.first + rows.count > end_row)
            return false;
        draft_drop_rows(cut->draft, first_row + rows.first, rows.count);
    }
    for (size_t i = first_row; i < end_row; i++) {
        const struct grid_row *row = &grid->rows.items[i];
        if (amount_uses(&part->width, cut->heading)) {
            struct range cells = range_in(cut, &part->width);
            if (cells.first + cells.count > row->width)
                return false;
            draft_drop_cells(cut->draft, row->first_cell + cells.first, cells.count);
        } else if (amount_uses(&part->length, cut->heading)) {
            struct revision *last = &cut->draft->cells[row->first_cell + row->width - 1];
            last->cut_start = (uint32_t)cut->range.first;
            last->cut_length = (uint32_t)cut->range.count;
        }
    }
    return true;
}

/* Whether the part's rows are records that a heading of their own counts. */
static bool has_free_rows(const struct cut *cut, size_t index)
{
    const struct part *part = &cut->format->parts[index];
    return part->extent == ROWS_REST ||
           (part->rows.factor == 1 && part->rows.heading != cut->heading);
}

static void drop_free_row(struct cut *cut, const struct label *label)
{
    const struct part *part = &cut->format->parts[label->part];
    if (cut->draft->dropped_rows[label->row] || !has_free_rows(cut, label->part))
        return;
    draft_drop_rows(cut->draft, label->row, 1);
    if (part->extent == ROWS_COUNTED)
        cut->draft->cells[heading_cell(cut->parsed->grid, cut->block, part->rows.heading, 0)]
            .value--;
}

static void shift_labels(struct cut *cut, bool drops)
{
    int64_t first = cut->base + (int64_t)cut->range.first;
    int64_t count = (int64_t)cut->range.count;
    ARRAY_EACH (label, &cut->labels) {
        int64_t *value = &cut->draft->cells[label->cell].value;
        if (*value >= first + count)
            *value -= count;
        else if (*value >= first && drops && has_free_rows(cut, label->part))
            drop_free_row(cut, label);
        else if (*value >= first)
            *value = MAX(first - 1, cut->base);
    }
}

/* An edge whose ends have become one goes, if there has never been such an edge. */
static void drop_loops(struct cut *cut)
{
    for (size_t i = 0; i + 1 < cut->labels.count; i++) {
        const struct label *label = &cut->labels.items[i];
        const struct grid_row *row = &cut->parsed->grid->rows.items[label->row];
        const struct revision *cells = &cut->draft->cells[label->cell];
        if (label->cell == row->first_cell && label[1].cell == label->cell + 1 && row->width > 1 &&
            cut->format->parts[label->part].columns > 0 && cells[0].value == cells[1].value &&
            (cut->parsed->invariants->columns[label->part][0].kept & INVARIANT_NOT_NEXT))
            drop_free_row(cut, label);
    }
}

/* Has the ends of each dropped row become one. Returns false if there is no such row. */
static bool contract_labels(struct cut *cut)
{
    struct revision *cells = cut->draft->cells;
    AUTO(labels) vertices = {0};
    ARRAY_EACH (label, &cut->labels)
        ARRAY_PUSH(&vertices.values, cells[label->cell].value);
    labels_settle(&vertices);
    bool joined = false;
    for (size_t i = 0; i + 1 < cut->labels.count; i++) {
        const struct label *label = &cut->labels.items[i];
        if (cut->draft->dropped_rows[label->row] && label[1].row == label->row &&
            (i == 0 || label[-1].row != label->row))
            joined |= labels_join(&vertices, cells[label->cell].value, cells[label[1].cell].value);
    }
    ARRAY_EACH (label, &cut->labels)
        cells[label->cell].value = labels_leader(&vertices, cells[label->cell].value);
    return joined;
}

static void rank_labels(struct cut *cut)
{
    struct revision *cells = cut->draft->cells;
    AUTO(labels) left = {0};
    ARRAY_EACH (label, &cut->labels) {
        if (!cells[label->cell].dropped)
            ARRAY_PUSH(&left.values, cells[label->cell].value);
    }
    labels_settle(&left);
    int64_t base = left.values.count > 0 ? MIN(cut->base, left.values.items[0]) : 0;
    ARRAY_EACH (label, &cut->labels)
        cells[label->cell].value = base + (int64_t)labels_rank(&left, cells[label->cell].value);
}

static bool drop_counted(const struct parsed_input *parsed, const struct target *target,
                         struct range range, int variant, struct draft *draft)
{
    AUTO(cut) cut = {.parsed = parsed,
                     .format = parsed->placement->format,
                     .block = &parsed->placement->blocks.items[target->block],
                     .heading = target->place,
                     .range = range,
                     .draft = draft};
    if (variant != LABELS_STAY)
        find_labels(&cut);
    if (variant != LABELS_STAY && cut.labels.count == 0)
        return false;
    draft->cells[heading_cell(parsed->grid, cut.block, cut.heading, 0)].value -=
        (int64_t)range.count;
    for (size_t part = 0; part < cut.format->part_count; part++) {
        if (!drop_items(&cut, part))
            return false;
    }
    if (variant == LABELS_CONTRACT && !contract_labels(&cut))
        return false;
    if (variant == LABELS_RANK || variant == LABELS_CONTRACT)
        rank_labels(&cut);
    else
        shift_labels(&cut, variant == LABELS_DROP);
    drop_loops(&cut);
    return true;
}

const struct move move_drop_counted = {list_counted, drop_counted, .variants = VARIANTS};
