/* The `pair` and `similar_group` records. */
#pragma once

#include <stdio.h>

#include "codec/json.h"
#include "model/pair.h"

/* A failure shows in ferror(STREAM). */
void record_write_pair(FILE *stream, const struct pair *pair);
void record_write_similar_group(FILE *stream, const struct similar_group *group);

/* The fields that the HTML report's records have too. */
void record_put_pair_findings(struct json_writer *record, const struct pair *pair);
void record_put_pair_side(struct json_writer *record, const struct pair_side *side);
void record_put_similar_group(struct json_writer *record, const struct similar_group *group);
