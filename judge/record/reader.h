/* Reads a file of records back. */
#pragma once

#include "base/error.h"
#include "codec/json.h"
#include "model/result.h"

enum {
    RECORD_MOST_MIB = 64, /* of one line */
    RECORD_MOST_FILE_GIB = 16,
};

/* A `result` record. It has no evidence, and what the record lacks is zero, or NO_SCORE. */
struct recorded_result {
    struct result result;
    char *student_id; /* these two may be null */
    char *student_name;
    bool has_expectation;
    bool as_expected;
};

/* A zeroed list is empty. */
struct recorded_results {
    struct recorded_result *items;
    size_t count;
    size_t capacity;
};

void recorded_results_release(struct recorded_results *results);

/* Adds the results in PATH, which may be a pipe, in their order. Other types of record, unknown
 * fields, blank lines, CRLF and byte-order marks are passed over. Any fault is an input error that
 * names the file and the line. */
MUST_CHECK int record_read_results(const char *path, struct recorded_results *results,
                                   struct error *error);

typedef int record_taker(const char *type, const struct json *record, void *context,
                         struct error *error);

/* Reads likewise, and hands TAKE each record, whatever its type and schema. */
MUST_CHECK int record_read_each(const char *path, record_taker *take, void *context,
                                struct error *error);

/* For records that only the judge writes. What is absent or of another kind gives "", no texts, NaN
 * and 0. */
const char *record_text(const struct json *object, const char *key);
void record_texts(const struct json *object, const char *key, struct strlist *texts);
double record_exact(const struct json *object, const char *key);
size_t record_count(const struct json *value);
