/* Verifications as records. docs/record.md defines their fields. */
#pragma once

#include <stdio.h>

#include "codec/json.h"
#include "model/verification.h"

/* Each verification's `finding`, `result` and `timing` records, and then one `summary`. */
void record_write_verifications(FILE *stream, const struct verification *verifications,
                                size_t count, bool strict);

/* The fields that verify adds to a result, and those of a `timing` record. */
void record_put_expectation(struct json_writer *record,
                            const struct checked_submission *submission);
void record_put_timing(struct json_writer *record, const struct verification *verification);
