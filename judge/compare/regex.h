/* Patterns in the syntax of PCRE2, in which ^ and $ match at each line.
 *
 * Line ends at the end of a pattern are not part of it, since a file or a YAML block has one. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"

/* A pattern that is empty or has a mistake is an input error. */
MUST_CHECK int regex_check(const struct buffer *pattern, struct error *error);

/* Sets *FOUND. A search that takes too much work is an error, and so never a program's failure.
 * The work is counted in steps, so the outcome is the same on every machine. */
MUST_CHECK int regex_search(const struct buffer *pattern, bool ignores_case,
                            const struct buffer *text, bool *found, struct error *error);
