/* Text that is not UTF-8 and does not say what it is, and the forms of text that is. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "base/strlist.h"

bool charset_is_utf8(const char *bytes, size_t length);

/* Reads each byte that is not part of a UTF-8 character as Windows-1252, in place. */
void charset_mend(struct buffer *text);

/* Converts those of NAMES that are not UTF-8, in place. They come from one machine, so the code
 * page is guessed once, as the one in which they look most like words. */
void charset_decode_names(struct strlist *names);

/* TEXT with its accents composed (NFC), and mended if it is not UTF-8. */
char *charset_composed(const char *text);
