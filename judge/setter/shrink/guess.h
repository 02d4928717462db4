/* Finding the formats that inputs of one problem have in common. */
#pragma once

#include "setter/shrink/input_format.h"

enum {
    MOST_GUESSES = 3
};

struct guesses {
    size_t count;
    struct input_format best[MOST_GUESSES]; /* the cheapest first */
};

/* There is always at least one, if only "some rows". The more GRIDS there are, the fewer
 * coincidences can mislead it. */
struct guesses guess_input_formats(const struct grid *grids, size_t count);

/* Whether FORMAT accounts for the number of rows and of cells. */
bool input_format_explains_all(const struct input_format *format);
