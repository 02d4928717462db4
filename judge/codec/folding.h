/* Names and titles, reduced to their letters and digits in any script. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* For comparing: in lower case, without accents, and with nothing between the words. Text that is
 * not UTF-8 gives "". */
char *folded(const char *text);

/* Whether TEXT, once it is folded, is one of WORDS, which are folded and parted by blanks. */
bool folded_is_among(const char *text, const char *words);

/* For a file name: the words as they are, joined by underscores, in at most MOST_BYTES. */
char *folded_words(const char *text, size_t most_bytes);
