/* How an output differs from its answer, to guide a search. No verdict comes from here. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"

/* From 0 for equal texts to 1. What is missing weighs more than what is extra, or printing nothing
 * would look like progress. */
double output_distance(const struct buffer *output, const struct buffer *answer);

/* Makes each run of blanks one space, and drops those at the ends. */
void output_squeeze_blanks(struct buffer *text);

/* The output has OLD where the answer has NEW. Either may be empty. */
struct hunk {
    char *old;
    char *new;
};

struct hunks {
    ARRAY(struct hunk) all;
};

/* Adds the first few differences, in whole words, that HUNKS does not have yet. */
void hunks_add(struct hunks *hunks, const char *output, const char *answer);
void hunks_release(struct hunks *hunks);
