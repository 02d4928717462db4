/* Reports as single pages of HTML, which need nothing outside themselves. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "model/marks.h"
#include "model/pair.h"

/* WORKS is a descriptor from which to read `work` records, one for each student and problem, in any
 * order. They pass through in pieces. The page has the first hundred of PAIRS. */
MUST_CHECK int html_write_class(FILE *stream, const struct class_marks *marks, int works,
                                const struct pairs *pairs, struct error *error);
