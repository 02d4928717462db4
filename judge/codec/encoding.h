/* Text as people save it, turned into UTF-8 with plain line ends. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf" /* in UTF-8 */

/* What had to be changed, as bits. */
enum text_quirk {
    QUIRK_BOM = 1,
    QUIRK_UTF16 = 2,
    QUIRK_CRLF = 4,
};

/* "UTF-16 and CRLF line ends", for a note. */
char *quirks_describe(unsigned quirks);

/* Drops a byte-order mark, converts UTF-16 and turns CRLF into LF, in place. Other bytes are left
 * alone. Adds to *QUIRKS. UTF-16 that is broken is an input error. */
MUST_CHECK int encoding_normalize(struct buffer *text, unsigned *quirks, struct error *error);

/* The same from one descriptor to another, in bounded memory. A TO of -1 only finds the
 * quirks. */
MUST_CHECK int encoding_normalize_stream(int from, int to, unsigned *quirks, struct error *error);

/* "UTF-16LE" or "UTF-16BE" if a file that begins with these bytes is that; or null. */
const char *encoding_find_utf16(const struct buffer *start);

/* Whether a file that begins with these bytes is not text. UTF-16 is text. */
bool encoding_is_binary(const struct buffer *start);

/* Reads a text file that a user wrote into TEXT, which is empty, and normalises it. If it has
 * no LF, each CR ends a line. One that cannot be read or is larger than LIMIT is an input error. */
MUST_CHECK int encoding_read_file(const char *path, size_t limit, struct buffer *text,
                                  struct error *error);
