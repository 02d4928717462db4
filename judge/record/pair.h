/* The `pair` record. */
#pragma once

#include <stdio.h>

#include "codec/json.h"
#include "model/pair.h"

enum file_reference {
    FILES_BY_NAME,
    FILES_BY_INDEX, /* for a record that has the files themselves */
};

void record_put_matches(struct json_writer *record, const struct pair *pair,
                        enum file_reference files);

/* A failure shows in ferror(STREAM). */
void record_write_pair(FILE *stream, const struct pair *pair);
