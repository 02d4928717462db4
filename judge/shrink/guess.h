/* Finding the layouts that inputs of one problem have in common. */
#pragma once

#include "shrink/layout.h"

enum {
    MOST_GUESSES = 3
};

struct guesses {
    size_t count;
    struct layout best[MOST_GUESSES]; /* the cheapest first */
};

/* There is always at least one, if only "some rows". The more SHEETS there are, the fewer
 * coincidences can mislead it. */
struct guesses guess_layouts(const struct sheet *sheets, size_t count);

/* Whether LAYOUT accounts for the number of rows and of cells. */
bool layout_explains_all(const struct layout *layout);
