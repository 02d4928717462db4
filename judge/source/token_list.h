/* The tokens of a file that its compiler will see, and ways to step through them. */
#pragma once

#include "base/strlist.h"
#include "source/lexer.h"

struct source {
    const char *name;       /* as the compiler sees it */
    const char *given_name; /* as the user knows it */
    const char *text;       /* ends with a NUL */
    size_t length;
    bool compiled; /* else it is a header, or data */
};

struct token_list {
    const struct source *source;
    ARRAY(struct lexeme) all; /* and then one LEXEME_END that is not counted */
    bool doubtful;            /* some stand under a condition that is not known */
    bool macro_has_main;      /* so the tokens do not show where it is defined */
    bool mentions_main;
};

/* Leaves out directives, and the code that they clearly turn off, such as a main under #ifdef
 * LOCAL. FLAGS are the compiler's, which may define macros. */
void token_list_init(struct token_list *list, const struct dialect *dialect,
                     const struct source *source, const struct strlist *flags);
void token_list_release(struct token_list *list);

/* The item of NAMES that TOKEN is, or null. */
const char *token_among(const struct lexeme *token, const struct strlist *names);

/* The bracket that closes the one at OPEN, or the end of the tokens. END, which may be null, ends
 * the search sooner. */
const struct lexeme *token_closing(const struct lexeme *open, const struct lexeme *end);

/* The token after TOKEN, or after the brackets that it opens. END is as above. */
const struct lexeme *token_step(const struct lexeme *token, const struct lexeme *end);

/* The first of MARKS, as for lexeme_among, from TOKEN on and outside all brackets; or END. */
const struct lexeme *token_find(const struct lexeme *token, const struct lexeme *end,
                                const char *marks);

/* The first token of the next line that is outside the brackets which open on this one. */
const struct lexeme *token_next_line(const struct lexeme *token);

/* The first token after the line at HEAD and the lines that are indented below it. */
const struct lexeme *token_after_block(const struct source *source, const struct lexeme *head);
