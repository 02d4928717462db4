/* Texts that no validator should take, and texts that a careless one trips over. They are the same
 * in every run, so that results can be cached. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"

#define JUNK_EMPTY_FILE "an empty file"

enum {
    JUNK_MOST_MODEL_BYTES = 256 * KIB
};

/* A zeroed list is empty. */
struct junk_list {
    ARRAY(struct junk {
        char *description; /* "random bytes" */
        struct buffer text;
    }) all;
};

void junk_list_release(struct junk_list *list);

/* What is neither an input nor an output of any problem, unless that may be empty. */
void junk_add_noise(struct junk_list *list);

/* Short outputs, any of which may well be right. */
void junk_add_short_outputs(struct junk_list *list);

/* ANSWER cut short, and with numbers that are out of range. These may be right too. */
void junk_add_spoilt_answers(struct junk_list *list, const struct buffer *answer);

/* INPUT in a sloppy layout. A kind of change that leaves it as it is adds nothing. */
void junk_add_sloppy_inputs(struct junk_list *list, const struct buffer *input);
