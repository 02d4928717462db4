/* Records: the lines of JSON that the commands print. docs/record.md defines their fields.
 *
 *     AUTO(json_writer) record = {0};
 *     record_begin_result(&record, result);
 *     json_put_bool(&record, "as_expected", true);
 *     record_write(&record, stream);
 */
#pragma once

#include <stdio.h>

#include "codec/json.h"
#include "model/result.h"

enum {
    RECORD_SCHEMA = 1
};

/* Begins a record in an empty writer, with `schema` and `type`. */
void record_begin(struct json_writer *record, const char *type);

/* Begins a record of the type `result`, with every field of RESULT. More may be added. */
void record_begin_result(struct json_writer *record, const struct result *result);

/* The same without `score`. */
void record_begin_unscored(struct json_writer *record, const struct result *result);

/* Ends the record, writes it as one line, and leaves the writer empty. A failure shows in
 * ferror(STREAM). */
void record_write(struct json_writer *record, FILE *stream);

/* Quantities as every record has them: milliseconds to three places, and KiB rounded up. */
void record_put_ms(struct json_writer *record, const char *key, int64_t ns);
void record_put_kib(struct json_writer *record, const char *key, int64_t bytes);

/* As text, which record_exact turns into the very same number, be it NaN or infinite. */
void record_put_exact(struct json_writer *record, const char *key, double number);

/* VERDICT_NONE gives null. */
void record_put_verdict(struct json_writer *record, const char *key, enum verdict verdict);

void record_put_limits(struct json_writer *record, const struct limits *limits);
void record_put_diagnosis(struct json_writer *record, const struct diagnosis *diagnosis);
void record_put_groups(struct json_writer *record, const struct result *result);
void record_put_checks(struct json_writer *record, const struct result *result);

/* `compile_error`, if RESULT is a CE and its compiler's output holds one. */
void record_put_compile_error(struct json_writer *record, const struct result *result);

/* The verdict of one run, what it used, how it ended, and its message. */
void record_put_run(struct json_writer *record, const struct case_result *item);

/* Appends all that RESULT holds, its evidence too, as bytes for the cache. They are not text, and
 * are no promise to anyone else. */
void record_case_encode(const struct case_result *result, struct buffer *bytes);

/* Returns false, and leaves RESULT zeroed, unless BYTES are one whole encoding by this version. */
MUST_CHECK bool record_case_decode(const void *bytes, size_t length, struct case_result *result);

/* The same for the results of one check, apart from their points. There is at least one. */
void record_checks_encode(const struct check_results *results, struct buffer *bytes);
MUST_CHECK bool record_checks_decode(const void *bytes, size_t length,
                                     struct check_results *results);
