/* What the tokeniser must know of a language. */
#pragma once

#include <stdbool.h>

enum syntax {
    SYNTAX_C, /* and C++ */
    SYNTAX_JAVA,
    SYNTAX_PYTHON,
};

/* In the lists, each word stands between blanks. */
struct dialect {
    const char *language;
    const char *also_compiles; /* another language whose files its compiler takes, or null */
    const char *keywords;
    const char *operators; /* those of more than one character */
    const char *string_prefixes;
    const char *raw_prefixes; /* those of R"tag(...)tag" */
    const char *line_comment;
    enum syntax syntax;
    bool block_comments;
    bool triple_quotes;
    bool backquotes; /* around a string that may span lines */
    bool lifetimes;  /* the quote of 'a opens nothing */
    bool preprocessed;
    bool templates;
    bool quotes_in_numbers; /* 1'000 */
};

/* By the language's code in problem packages, such as "cpp". Null if it has no dialect. */
const struct dialect *dialect_find(const char *language);
