/* Reviews as records. docs/verify.md defines their fields. */
#pragma once

#include <stdio.h>

#include "model/review.h"

/* Each review's `finding`, `result` and `timing` records, and then one `summary`. */
void record_write_reviews(FILE *stream, const struct review *reviews, size_t count, bool strict);
