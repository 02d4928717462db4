/* Marks as records. */
#pragma once

#include <stdio.h>

#include "model/marks.h"

/* Writes the `result` record of SHEET for one problem. RESULT is null or zeroed, but for its notes,
 * if nothing was judged. */
void record_write_mark(FILE *stream, const struct class_marks *marks, const struct sheet *sheet,
                       size_t problem, const struct result *result);
