/* A stretch of C or C++ whose tokens know their parts: which brackets pair up, which `<` opens a
 * template, which `*` multiplies. Nothing is parsed, so these are good guesses; any text is taken,
 * in linear time. */
#pragma once

#include "base/array.h"
#include "source/lexer.h"

/* Whether a word is known to name a type. */
enum type_name_kind {
    TYPE_NONE,
    TYPE_OTHER,
    TYPE_LONG_ALIAS, /* the source's own name for a long integer, such as `ll` */
};

struct word {
    struct lexeme lexeme;
    int partner;   /* the index of the other bracket of a pair, else -1 */
    int enclosure; /* the index of the bracket that is open around it, else -1 */
    enum type_name_kind type;
    bool in_template; /* between the angle brackets, or one of them */
    bool in_assertion;
};

struct passage {
    ARRAY(struct word) words;
    bool is_macro; /* the body of a #define */
};

/* The code outside directives comes first, and then the body of each macro. */
struct passages {
    ARRAY(struct passage) all;
};

/* TEXT must outlast PASSAGES, and be shorter than INT_MAX. */
void passages_init(struct passages *passages, const struct dialect *dialect, const char *text,
                   size_t length);
void passages_release(struct passages *passages);

/* Beyond either end there are empty words of the kind LEXEME_END. */
const struct word *passage_at(const struct passage *passage, int index);

/* As lexeme_among. */
bool passage_has(const struct passage *passage, int index, const char *words);

/* The index after the word, or after the closing bracket if the word opens one. */
int passage_skip(const struct passage *passage, int index);

/* Whether the word is the `)` after the condition of an if, a loop or a switch. */
bool passage_ends_condition(const struct passage *passage, int index);

/* Whether the operator has an operand on its left, and so is no sign, pointer or address. */
bool passage_is_binary(const struct passage *passage, int index);

bool passage_starts_statement(const struct passage *passage, int index);
bool passage_starts_declaration(const struct passage *passage, int index);
