/* Saying where and how an output departs from the answer. This file is private to compare/. */
#pragma once

#include "compare/window.h"

/* The cursors stand at the first difference that OPTIONS do not allow. Sets all of COMPARISON. */
void explain_difference(const struct compare_options *options, const struct window *expected,
                        const struct window *actual, struct comparison *comparison);
