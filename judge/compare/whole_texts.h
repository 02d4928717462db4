/* The ways to match that need all of the answer and the output. This file is private to compare/.
 */
#pragma once

#include "compare/compare.h"

enum {
    MOST_WHOLE_TEXT_BYTES = 256 * MIB
};

/* Sets all of COMPARISON. It fails for a text that is too long, and as regex_search does. */
MUST_CHECK int match_whole_texts(const struct compare_options *options, const struct buffer *answer,
                                 const struct buffer *output, struct comparison *comparison,
                                 struct error *error);

/* For MATCH_LINES, MATCH_EXACT and MATCH_WHITE_DIFF: appends TEXT to FORM without what those
 * overlook. Two texts match if their forms have the same tokens and the same spacing. */
void match_normal_form(enum match_mode match, const struct buffer *text, struct buffer *form);
