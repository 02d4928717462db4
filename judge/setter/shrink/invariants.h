/* What has been true of every input that was seen: that a list is sorted, that a graph is
 * connected, that a number is at most n. Where there is no input validator, these stand in. */
#pragma once

#include "setter/shrink/input_format.h"

/* Of a column: down the rows of a record, or along a list. */
enum invariant {
    INVARIANT_INTEGER = 1 << 0,
    INVARIANT_NOT_ZERO = 1 << 1,
    INVARIANT_DISTINCT = 1 << 2,
    INVARIANT_ASCENDING = 1 << 3,
    INVARIANT_DESCENDING = 1 << 4,
    INVARIANT_BACKWARD = 1 << 5, /* the first is at most 1, the second at most 2, as parents are */

    /* Against the next column of the same row. */
    INVARIANT_NOT_NEXT = 1 << 6,
    INVARIANT_UP_TO_NEXT = 1 << 7,
    INVARIANT_DOWN_TO_NEXT = 1 << 8,

    /* These are of the whole part, and are kept with its first column. */
    INVARIANT_FILLED = 1 << 9,
    INVARIANT_DISTINCT_ROWS = 1 << 10,
    INVARIANT_DISTINCT_PAIRS = 1 << 11, /* of its first two columns, in either order */
};

/* Every field is a set of bits, and those of headings are HEADING_BIT. */
struct invariants {
    struct column_invariants {
        uint64_t kept;
        uint64_t up_to;    /* the headings that it lies between 0 and */
        uint64_t below;    /* those that it also never reaches */
        uint64_t connects; /* those that count the vertices which the rows, as edges, connect */
    } columns[MOST_PARTS][MOST_COLUMNS];
};

#define HEADING_BIT(heading) (UINT64_C(1) << (heading))

/* Sets every invariant, since no input has broken one yet. */
void invariants_init(struct invariants *invariants);

/* Clears the invariants that a placed input breaks. */
void invariants_observe(struct invariants *invariants, const struct placement *placement);

/* Clears those that say more of a generator than of the problem. Call it after all are observed. */
void invariants_relax(struct invariants *invariants, const struct input_format *format);

bool invariants_kept_by(const struct invariants *invariants, const struct placement *placement);

/* The column of cell INDEX of a row of PART. A list is one column, and another for what leads
 * it. */
size_t part_column(const struct part *part, size_t index);
