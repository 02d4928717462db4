/* Values as programmers write them: 3, "a", [1, 2], {'k': 1.5}, {.x = 1}, Point[x=1, y=2].
 *
 * One grammar serves every language, both for what a test expects of a call and for what a driver
 * says that it returned. */
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "base/buffer.h"

enum literal_kind {
    LITERAL_NUMBER,
    LITERAL_STRING,
    LITERAL_WORD, /* true, None, RED, or anything else that has no quotes */
    LITERAL_LIST, /* anything in brackets */
};

struct literal {
    enum literal_kind kind;
    struct buffer text;  /* a string's own bytes; of a list, what stands before its bracket */
    char bracket;        /* that opens a list */
    struct literal *key; /* of an item that follows `KEY:` or `KEY =`, else null */
    ARRAY(struct literal) items;
};

/* Returns false unless TEXT is one whole literal. LITERAL may be released either way. */
MUST_CHECK bool literal_parse(struct literal *literal, const char *text);
void literal_release(struct literal *literal);

/* Whether some of it is like <pointer>, which a driver writes for what it cannot show. */
bool literal_is_opaque(const struct literal *literal);
