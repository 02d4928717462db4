/* Marks as records. */
#pragma once

#include <stdio.h>

#include "model/marks.h"

/* The start of the `result` record of SHEET for one problem: all that no override can change.
 * RESULT is null or zeroed, but for its notes, if nothing was judged. */
char *record_start_mark(const struct class_marks *marks, const struct mark_sheet *sheet,
                        size_t problem, const struct result *result);

/* Writes the whole record, once the sheet has been added up. */
void record_finish_mark(FILE *stream, const char *start, const struct mark_sheet *sheet,
                        size_t problem);
