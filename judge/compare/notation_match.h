/* Matching values in LeetCode's notation. This file is private to compare/. */
#pragma once

#include "compare/compare.h"

/* For MATCH_NOTATION. COMPARISON starts zeroed. It fails only for an answer that is not in the
 * notation. */
MUST_CHECK int notation_match(const struct compare_options *options, const struct buffer *answer,
                              const struct buffer *output, struct comparison *comparison,
                              struct error *error);
