/* A guess at an input's format: which numbers count which rows, cells and characters.
 *
 * An input is one or more blocks, and every block is the same series of parts. So
 *
 *     2         the number of blocks
 *     3 1       part 0: one row
 *     5 6 7     part 1: one row, as wide as cell 0 of part 0 says
 *     1 2       part 2: as many rows as cell 1 of part 0 says
 *     2 0       part 0 again ... */
#pragma once

#include "setter/shrink/grid.h"

enum {
    MOST_PARTS = 8,
    MOST_COLUMNS = 6, /* a wider row is a list, and not a record */

    /* A heading is a cell of a part that has one row: MOST_COLUMNS * part + column. */
    MOST_HEADINGS = MOST_PARTS * MOST_COLUMNS,
    OWN_HEADING = MOST_HEADINGS, /* the first cell of the same row */
};

/* FACTOR times the value of a heading, plus OFFSET. A zeroed amount is none. */
struct amount {
    int factor;
    int offset;
    size_t heading;
};

struct part {
    enum {
        ROWS_ONE,
        ROWS_COUNTED,
        ROWS_REST, /* all that are left */
    } extent;
    struct amount rows;
    struct amount width;  /* of each row */
    struct amount length; /* of the last cell in each row */
    size_t columns;       /* of each row, if it is a record; else 0 */
    bool ragged;          /* the rows differ in width, and nothing says why */
    bool free_length;     /* each row is one word, of any length */
};

struct input_format {
    enum repetition {
        BLOCKS_ONE,
        BLOCKS_COUNTED, /* by the first row */
        BLOCKS_TO_END,  /* and perhaps one more row that marks the end */
    } repetition;
    size_t part_count;
    struct part parts[MOST_PARTS];
    bool rigid; /* several inputs were seen, and all had the same number of rows */
    int cost;   /* the lower, the more it explains */
};

/* Part P has the rows from starts[P] up to starts[P + 1]. */
struct input_block {
    size_t starts[MOST_PARTS + 1];
};

/* Where the parts of a format lie in a grid. */
struct placement {
    const struct input_format *format;
    const struct grid *grid;
    ARRAY(struct input_block) blocks;
};

/* Places just the first block, which need not reach the end. */
bool input_format_begins(const struct input_format *format, const struct grid *grid,
                         struct input_block *block);

/* Whether the rows of GRID fit. PLACEMENT may be released in any case. */
bool placement_init(struct placement *placement, const struct input_format *format,
                    const struct grid *grid);
void placement_release(struct placement *placement);

/* Whether the widths and the lengths fit too. */
bool placement_is_exact(const struct placement *placement);

/* The index of the cell that is HEADING for ROW of BLOCK, or SIZE_MAX unless that is an integer. */
size_t heading_cell(const struct grid *grid, const struct input_block *block, size_t heading,
                    size_t row);

/* Negative if there is no such amount. */
int64_t amount_value(const struct amount *amount, const struct grid *grid,
                     const struct input_block *block, size_t row);

static inline bool amount_uses(const struct amount *amount, size_t heading)
{
    return amount->factor != 0 && amount->heading == heading;
}

/* Whether some amount of FORMAT uses HEADING. */
bool input_format_counts_with(const struct input_format *format, size_t heading);

/* The length of the last cell of ROW; 0 if it has none. */
size_t row_last_length(const struct grid *grid, size_t row);
