/* Splits source code into tokens. Any bytes are accepted, in linear time and without allocating. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "source/dialect.h"

enum lexeme_kind {
    LEXEME_END,
    LEXEME_IDENTIFIER,
    LEXEME_KEYWORD,
    LEXEME_NUMBER,
    LEXEME_STRING,    /* or a character; with its prefix and quotes */
    LEXEME_OPERATOR,  /* or punctuation */
    LEXEME_DIRECTIVE, /* the word after the # that begins a line: "include" */
    LEXEME_HEADER,    /* what an include names, with its <> or quotes */
    LEXEME_STRAY,     /* a character that has no place in code, such as a curly quote */
};

struct lexeme {
    enum lexeme_kind kind;
    const char *text; /* points into the source */
    size_t length;
    int line;          /* from 1 */
    bool begins_line;  /* it is the first token of a line that continues no other */
    bool indented;     /* it is not at the very start of a line */
    bool in_directive; /* it is on a preprocessor line */
    bool unclosed;     /* a string without its closing quote */
};

struct lexer {
    const struct dialect *dialect;
    const char *start;
    const char *next;
    const char *end;
    int line;
    bool at_line_start;
    bool in_directive;
    bool expects_header;
};

/* TEXT is UTF-8, and must outlast the lexer and its tokens. A copy of a lexer looks ahead. */
struct lexer lexer_start(const struct dialect *dialect, const char *text, size_t length);

/* Skips blanks and comments. At the end it gives LEXEME_END, as often as it is asked. */
struct lexeme lexer_next(struct lexer *lexer);

bool lexeme_is(const struct lexeme *lexeme, const char *text);

/* Whether it is one of WORDS, each of which stands between blanks: " if else ". */
bool lexeme_among(const struct lexeme *lexeme, const char *words);
