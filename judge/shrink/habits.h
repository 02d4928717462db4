/* What has been true of every input that was seen: that a list is sorted, that a graph is
 * connected, that a number is at most n. Where there is no input validator, these stand in. */
#pragma once

#include "shrink/layout.h"

/* Of a column: down the rows of a record, or along a list. */
enum habit {
    HABIT_INTEGER = 1 << 0,
    HABIT_NOT_ZERO = 1 << 1,
    HABIT_DISTINCT = 1 << 2,
    HABIT_ASCENDING = 1 << 3,
    HABIT_DESCENDING = 1 << 4,
    HABIT_BACKWARD = 1 << 5, /* the first is at most 1, the second at most 2, as parents are */

    /* Against the next column of the same row. */
    HABIT_NOT_NEXT = 1 << 6,
    HABIT_UP_TO_NEXT = 1 << 7,
    HABIT_DOWN_TO_NEXT = 1 << 8,

    /* These are of the whole part, and are kept with its first column. */
    HABIT_FILLED = 1 << 9,
    HABIT_DISTINCT_ROWS = 1 << 10,
    HABIT_DISTINCT_PAIRS = 1 << 11, /* of its first two columns, in either order */
};

/* Every field is a set of bits, and those of headings are HEADING_BIT. */
struct habits {
    struct column_habits {
        uint64_t kept;
        uint64_t up_to;    /* the headings that it lies between 0 and */
        uint64_t below;    /* those that it also never reaches */
        uint64_t connects; /* those that count the vertices which the rows, as edges, connect */
    } columns[MOST_PARTS][MOST_COLUMNS];
};

#define HEADING_BIT(heading) (UINT64_C(1) << (heading))

/* Those of no input at all, which has every habit. */
void habits_init(struct habits *habits);

/* Clears the habits that a placed input breaks. */
void habits_observe(struct habits *habits, const struct placement *placement);

/* Clears those that say more of a generator than of the problem. Call it after all are observed. */
void habits_relax(struct habits *habits, const struct layout *layout);

bool habits_kept_by(const struct habits *habits, const struct placement *placement);

/* The column of cell INDEX of a row of PART. A list is one column, and another for what leads it.
 */
size_t part_column(const struct part *part, size_t index);
