/* Tokens as floating-point numbers. This file is private to compare/. */
#pragma once

#include "compare/compare.h"

/* The format lets a system limit the digits of a number. A longer token is a word. */
enum {
    NUMBER_MOST_BYTES = 8192
};

/* A token. A blank follows it, and sixteen bytes may be read at its end. */
struct token {
    const char *start;
    size_t length;
};

/* Gives the nearest double. It fails for a token that is outside the format's grammar, as "inf",
 * "nan" and hexadecimal are, or that is too long, or too large for a double. */
bool number_parse(struct token token, double *value);

/* Whether both are numbers and ACTUAL is within one of the tolerances of EXPECTED. */
bool numbers_agree(const struct compare_options *options, struct token expected,
                   struct token actual);

static inline bool has_tolerance(const struct compare_options *options)
{
    return options->absolute_tolerance >= 0 || options->relative_tolerance >= 0;
}
