/* A student's marks before they are settled, with their rendered results, as one record. It is no
 * promise to anyone else. */
#pragma once

#include <stdio.h>

#include "codec/json.h"
#include "model/marks.h"

/* A failure shows in ferror(STREAM). */
void record_write_rendered_results(FILE *stream, const struct mark_sheet *sheet,
                                   const struct rendered_results *rendered);

/* Sets the marks of SHEET, but for the teacher's overrides and comments, and fills in RENDERED,
 * which is empty, but for the works and the sources. The record of another student is an input
 * error. */
MUST_CHECK int record_read_rendered_results(const struct json *record, struct mark_sheet *sheet,
                                            struct rendered_results *rendered, struct error *error);
