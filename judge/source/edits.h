/* The small mistakes that a C or C++ source could have. docs/mutate.md has examples. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "source/dialect.h"

enum edit_kind {
    EDIT_COMPARISON,
    EDIT_BOUND,
    EDIT_CONSTANT,
    EDIT_OPERATOR,
    EDIT_STATEMENT,
    EDIT_TYPE,
};

/* Puts REPLACEMENT in the place of some bytes. */
struct edit {
    enum edit_kind kind;
    size_t offset;
    size_t length;
    int line;
    char *replacement;
};

/* In the order of the source. */
struct edits {
    ARRAY(struct edit) all;
};

/* None is in a comment, a string, an assertion, the brackets of a template, or a directive other
 * than #define. Not every one will compile. TEXT must be shorter than INT_MAX. */
void edits_init(struct edits *edits, const struct dialect *dialect, const char *text,
                size_t length);
void edits_release(struct edits *edits);

/* "comparison", "bound" and so on. */
const char *edit_kind_name(enum edit_kind kind);

/* Appends SOURCE as EDIT changes it. Every line keeps its number, and so __LINE__ its value. */
void edit_apply(const struct edit *edit, const struct buffer *source, struct buffer *changed);

/* One short line: "`<` to `<=`", "dropped `i++;`". */
char *edit_describe(const struct edit *edit, const struct buffer *source);
