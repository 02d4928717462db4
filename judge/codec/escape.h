/* Bytes from programs and users, made fit to show. The results are valid UTF-8.
 *
 * Control characters, bytes that are not UTF-8, and characters that are invisible or that reorder
 * text are written as \t, \r, \x1b, \u{feff} and so on. Escaping twice changes nothing more. */
#pragma once

#include "base/buffer.h"

/* For one line: line ends and tabs are escaped too. */
void escape_line(struct buffer *out, const void *bytes, size_t length);

/* For several lines: newlines and tabs are kept. */
void escape_text(struct buffer *out, const void *bytes, size_t length);

/* The same, from a string to a new one. */
char *escaped_line(const char *text);
char *escaped_text(const char *text);

/* Appends WORD so that a POSIX shell reads it back as one word. It is quoted only if need be. */
void escape_shell(struct buffer *out, const char *word);

/* The same for a path, which gets ./ before it if it would pass for an option. */
void escape_operand(struct buffer *out, const char *path);
