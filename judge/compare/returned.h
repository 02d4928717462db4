/* Whether a call returned what a test expects. Both values are text; see compare/literal.h. */
#pragma once

#include "compare/compare.h"

/* With TYPES_COUNT, which is for a language that declares none, (1, 2) is not [1, 2], and neither
 * True nor "1" is 1. Without a tolerance in OPTIONS, fractions may still differ by rounding. */
bool returned_matches(const struct compare_options *options, bool types_count, const char *expected,
                      const char *actual);
