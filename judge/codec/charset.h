/* Turns bytes into text. ICU tells the encoding of what does not state one, and iconv converts.
 *
 * ICU brings the C++ library and would slow every start, so it is loaded at the first bytes that
 * are not plain UTF-8. A host without it is one where ICU is never sure. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "base/buffer.h"
#include "base/error.h"

#define CHARSET_USUAL "Windows-1252"

/* For the end of a message about text whose code page was guessed. */
#define CHARSET_ADVICE "give its code page with --encoding"

/* Settles the code page of all that is neither UTF-8 nor UTF-16. Like the locale, it holds for the
 * whole process, and is set before any thread starts. A null NAME settles nothing.
 */
MUST_CHECK int charset_assume(const char *name, struct error *error);

/* That code page, or null. */
const char *charset_assumed(void);

bool charset_is_utf8(const char *bytes, size_t length);

/* "UTF-16LE" or "UTF-16BE" if a file that begins so, with no byte-order mark, is that; or null. */
const char *charset_find_utf16(const char *start, size_t length);

/* For text that is not UTF-8: the assumed code page, or the one that ICU is sure of, or null. */
const char *charset_find_code_page(const char *bytes, size_t length);

/* Appends BYTES to OUT as far as they are whole and valid characters, and returns how far that is;
 * or -1 with errno set, if the host lacks an encoding. */
ssize_t charset_convert(const char *to, const char *from, const char *bytes, size_t length,
                        struct buffer *out);

/* Appends all of BYTES to TEXT as UTF-8, and returns whether the code page had them all. One that
 * it lacks is read as Latin-1. A null CODE_PAGE is CHARSET_USUAL, in which some other editor may
 * have left characters of UTF-8. */
bool charset_decode(const char *code_page, const char *bytes, size_t length, struct buffer *text);

/* Makes TEXT UTF-8, in place. Returns the code page that it was read in, or null if it needed
 * none. */
const char *charset_mend(struct buffer *text);

/* TEXT with its accents composed (NFC), and mended if it is not UTF-8. */
char *charset_composed(const char *text);
