/* Reports as single pages of HTML, which need nothing outside themselves. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "model/pair.h"
#include "report/text/class.h"
#include "report/text/verification.h"

/* WORKS is a descriptor from which to read `work` records, one for each student and problem, in any
 * order. They pass through in pieces. The page has the first of PAIRS, a hundred at most. */
MUST_CHECK int html_write_class(FILE *stream, const struct class_summary *summary, int works,
                                const struct pairs *pairs, struct error *error);

/* These read the sources now. A failure to write shows in ferror(STREAM). */
void html_write_verifications(FILE *stream, const struct verification *verifications, size_t count,
                              const struct verification_options *options);
void html_write_result(FILE *stream, const struct result *result, const struct program *program);
