/* A string literal as the text that it prints, with a mark for each value that it formats. */
#pragma once

#include "base/strlist.h"
#include "repair/structure.h"

#define VALUE_MARK "\x01"

struct string_literal {
    char *text;
    struct strlist conversions; /* "%d" or "{x}", for each mark */
    char *opening;              /* its prefix and its quote */
    bool is_printf;             /* so a `%` is doubled */
    bool has_fields;            /* so a brace is */
};

/* Returns false if WORD is no string, or one with escapes or quotes that it does not know. LITERAL
 * may be released either way. */
bool string_literal_init(struct string_literal *literal, const struct structure *structure,
                         int word);
void string_literal_release(struct string_literal *literal);

/* The source of a literal like it with TEXT and CONVERSIONS. Null if TEXT cannot be written, or has
 * another number of marks. */
char *string_literal_spell(const struct string_literal *literal, const char *text,
                           const struct strlist *conversions);

/* CONVERSION with the width or the precision of the number SAMPLE, such as "07" or "1.50". */
char *conversion_fitted(const char *conversion, const char *sample);
