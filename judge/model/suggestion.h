/* A small edit with which a failing program passes every case. Its strings are escaped as those of
 * a result are. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

/* Puts AFTER in the place of BEFORE. Either may be empty, or have several lines. */
struct suggested_edit {
    int64_t line;
    int64_t column; /* in bytes, from 1 */
    char *before;
    char *after;
};

/* A zeroed one says that none was looked for. */
struct suggestion {
    /* One sentence. It begins "FILE:LINE: " if there is a fix, and otherwise says why not. */
    char *text;

    char *secret_text; /* the same with one line and no edit, if there is a fix */
    char *file;
    char *kind; /* the same words for every program that needs the same sort of fix */
    ARRAY(struct suggested_edit) edits; /* in the order of the source; none if there is no fix */
    char *preview;                      /* the lines that change, as in a diff */
    int64_t generated_inputs;           /* on which it also agreed with the reference */
    bool from_secret;                   /* some of its text comes from a hidden answer */
};

void suggestion_release(struct suggestion *suggestion);
void suggestion_copy(struct suggestion *copy, const struct suggestion *original);
