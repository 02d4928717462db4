/* Reviews as records. docs/verify.md defines their fields. */
#pragma once

#include <stdio.h>

#include "codec/json.h"
#include "model/review.h"

/* Each review's `finding`, `result` and `timing` records, and then one `summary`. */
void record_write_reviews(FILE *stream, const struct review *reviews, size_t count, bool strict);

/* The fields that verify adds to a result, and those of a `timing` record. */
void record_put_expectation(struct json_writer *record, const struct reviewed *submission);
void record_put_timing(struct json_writer *record, const struct review *review);
