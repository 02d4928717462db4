/* The numbers that stand in a text, among its words. This file is private to compare/. */
#pragma once

#include "compare/span.h"

/* The length of the decimal number, with any sign, at the start of TEXT; or 0. */
size_t number_length(struct span text);

/* Whether two such numbers are within the tolerance, or have just the same value if there is
 * none. */
bool number_texts_agree(const struct compare_options *options, struct span expected,
                        struct span actual);

/* For MATCH_NUMBERS. Sets all of COMPARISON. */
void number_lists_compare(const struct compare_options *options, const struct buffer *answer,
                          const struct buffer *output, struct comparison *comparison);
