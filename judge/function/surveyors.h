/* What the parts of the survey share. */
#pragma once

#include "function/survey.h"
#include "source/lexer.h"

/* The tokens of a file, and then one LEXEME_END that is not counted. */
struct tokens {
    ARRAY(struct lexeme) all;
    bool doubtful;       /* some stand under a condition of the preprocessor that is not known */
    bool macro_has_main; /* so the tokens do not show where it is defined */
    bool mentions_main;
};

/* Leaves out directives, and the code that they clearly turn off. */
void tokens_init(struct tokens *tokens, const struct dialect *dialect, const struct source *source,
                 const struct strlist *flags);
void tokens_release(struct tokens *tokens);

/* The bracket that closes the one at OPEN, or the end of the tokens. END, which may be null, ends
 * the search sooner. */
const struct lexeme *tokens_closing(const struct lexeme *open, const struct lexeme *end);

/* The item of NAMES that TOKEN is, or null. */
const char *token_among(const struct lexeme *token, const struct strlist *names);

/* Keeps CANDIDATE if it is the best so far. Either way, takes what it owns. */
void survey_offer(struct survey *survey, struct candidate *candidate);

/* C, C++ and Java. */
void survey_braces(struct survey *survey, const struct source *source, const struct tokens *tokens);

/* False only if it surely does not. For C, C++ and Java. */
bool source_may_read_input(const struct source *source, enum binding binding);

/* Reads the types of a declaration that begins at FIRST, and sets whether they fit. */
void survey_types(const struct survey *survey, struct candidate *candidate,
                  const struct lexeme *first, const struct lexeme *name,
                  const struct lexeme *close);

/* TOKENS has an item for each of the SOURCES. */
void survey_python(struct survey *survey, const struct source *sources, const struct tokens *tokens,
                   size_t count);
