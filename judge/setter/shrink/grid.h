/* An input as rows of cells, which are its lines and their tokens, and drafts of changes to it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"
#include "base/buffer.h"

enum {
    GRID_MOST_BYTES = 16 << 20
};

struct grid_cell {
    uint32_t start;
    uint32_t length;
    int64_t value;
    bool is_integer; /* as a program would print one: no plus sign and no leading zero */
};

struct grid_row {
    uint32_t start;
    uint32_t end; /* past its line end */
    uint32_t first_cell;
    uint32_t width;
};

/* A zeroed grid is empty. */
struct grid {
    const char *text; /* borrowed */
    ARRAY(struct grid_row) rows;
    ARRAY(struct grid_cell) cells;
};

void grid_init(struct grid *grid, const char *text, size_t length);
void grid_release(struct grid *grid);

/* The index of the first cell from row ROW on, which may be the number of rows. */
size_t grid_cell_at(const struct grid *grid, size_t row);

/* Changes to a grid. All the white space that is not next to a dropped cell stays as it is. */
struct draft {
    const struct grid *grid;
    bool *dropped_rows;
    struct revision {
        bool dropped;
        int64_t value;      /* of an integer */
        uint32_t cut_start; /* characters to leave out */
        uint32_t cut_length;
    } * cells;
};

void draft_init(struct draft *draft, const struct grid *grid);
void draft_release(struct draft *draft);

void draft_drop_rows(struct draft *draft, size_t first, size_t count);
void draft_drop_cells(struct draft *draft, size_t first, size_t count);

void draft_render(const struct draft *draft, struct buffer *text);
