/* A student's marks before they are settled, with their conclusions, as one record. It is no
 * promise to anyone else. */
#pragma once

#include <stdio.h>

#include "codec/json.h"
#include "model/marks.h"

/* A failure shows in ferror(STREAM). */
void record_write_conclusions(FILE *stream, const struct sheet *sheet,
                              const struct conclusions *conclusions);

/* Sets the marks of SHEET, but for the teacher's overrides and comments, and fills in CONCLUSIONS,
 * which is empty. The record of another student is an input error. */
MUST_CHECK int record_read_conclusions(const struct json *record, struct sheet *sheet,
                                       struct conclusions *conclusions, struct error *error);
