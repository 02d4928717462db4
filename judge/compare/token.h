/* Finding the token at a place in a window. This file is private to compare/. */
#pragma once

#include "compare/lanes.h"
#include "compare/window.h"

/* The token that holds BYTE or ends just before it; empty if there is none. Of a token that is too
 * long for a number, this gives a part that is still too long. */
static inline struct token token_at(const char *byte)
{
    const char *start = byte;
    const char *end = byte;
    size_t run;
    do {
        run = lanes_run_back(~lanes_blank(lanes_load(start - LANES)));
        start -= run;
    } while (run == LANES && byte - start <= NUMBER_MOST_BYTES);
    do {
        run = lanes_run(~lanes_blank(lanes_load(end)));
        end += run;
    } while (run == LANES && end - byte <= NUMBER_MOST_BYTES);
    return (struct token){start, (size_t)(end - start)};
}
