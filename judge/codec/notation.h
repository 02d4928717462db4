/* Values as LeetCode prints them: `nums = [2,7,null], s = "ab"`.
 *
 * Each is JSON without objects, but that strings may have single quotes, and that `#` and `_` are
 * values. The invisible characters that come along from a web page count as blanks. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/error.h"

enum {
    NOTATION_MOST_DEPTH = 32,
    NOTATION_MOST_VALUES = 4000000, /* that one reader takes, where each needs about 100 bytes */
};

enum notation_kind {
    NOTATION_ARRAY,
    NOTATION_NULL,
    NOTATION_BOOL,
    NOTATION_NUMBER,
    NOTATION_STRING,
    NOTATION_LEVEL_END, /* #, after each level of a tree whose nodes point to their neighbours */
    NOTATION_ANYTHING,  /* _, for an item that does not matter */
};

/* A zeroed value is an empty array. */
struct notation {
    enum notation_kind kind;
    int line;
    char *name;         /* that stands before its `=`, or null */
    struct buffer text; /* a string's own bytes, or the spelling of any other single value */
    ARRAY(struct notation) items;
};

void notation_release(struct notation *value);

struct notation_reader {
    const char *next; /* in a text that ends with a NUL */
    int line;
    size_t values_read;
};

/* Steps over blanks, and with ACROSS_LINES over line ends too. */
void notation_skip_blanks(struct notation_reader *reader, bool across_lines);

/* Makes the items of a zeroed LIST from one or more values, each of which may have a name. Commas
 * part them, and with ACROSS_LINES so do line ends. It stops before anything else. A fault is an
 * input error that begins "line N: expected". LIST may be released either way. */
MUST_CHECK int notation_read_list(struct notation_reader *reader, bool across_lines,
                                  struct notation *list, struct error *error);

/* The same for a TEXT that must hold nothing else. */
MUST_CHECK int notation_parse(struct notation *list, const char *text, size_t length,
                              struct error *error);

/* Fails with "line N: expected EXPECTED, got ...", and quotes what the reader has next. */
MUST_CHECK int notation_expected(const struct notation_reader *reader, const char *expected,
                                 struct error *error);

/* Append one value, or the items of a list with their names, on one line. */
void notation_write(struct buffer *out, const struct notation *value);
void notation_write_list(struct buffer *out, const struct notation *list);

/* The start of VALUE, for a message. */
char *notation_brief(const struct notation *value);
