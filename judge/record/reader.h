/* Reads a file of records back. */
#pragma once

#include "base/error.h"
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
