/* How much of a terminal's line a text fills. Give these functions text that has been escaped. */
#pragma once

#include <stddef.h>

/* Wide characters count as two columns, and combining marks as none. */
size_t columns_of(const char *text);

/* The length in bytes of the longest start of TEXT that fits in COLUMNS. */
size_t columns_fitting(const char *text, size_t columns);

/* The length of the character that BYTES, which are raw and not empty, begin with; 1 if they do not
 * begin as UTF-8. */
size_t character_length(const char *bytes, size_t length);

/* Copies the character at *NEXT, and moves past it. Gives "" at END. */
char *character_take(const char **next, const char *end);
