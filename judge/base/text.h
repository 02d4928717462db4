/* Small operations on strings. None depends on the locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TEXT_DIGITS "0123456789"
#define TEXT_BLANKS " \t\n\v\f\r"

/* Null equals only null. */
bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* Whether TEXT is not empty, and holds nothing but CHARACTERS. */
bool text_made_of(const char *text, const char *characters);

/* Like strcmp, but runs of digits compare as numbers: "case2" comes before "case10". */
int text_compare_natural(const char *a, const char *b);

/* The number of single-byte edits between A and B, without regard to ASCII case. */
size_t text_distance(const char *a, const char *b);

/* The start of the UTF-8 character that holds byte OFFSET: the place to cut TEXT. */
size_t text_character_start(const char *text, size_t offset);

/* A copy without blanks at either end. */
char *text_trimmed(const char *text);

/* A copy with every FROM, which is not empty, replaced by TO. */
char *text_replaced(const char *text, const char *from, const char *to);

/* These accept a whole decimal number and nothing else: no blanks, "inf", "nan" or hexadecimal. */
bool text_to_integer(const char *text, int64_t *value);
bool text_to_double(const char *text, double *value);

/* "" for one, "s" for any other count. */
const char *text_plural(size_t count);
