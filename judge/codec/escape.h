/* Bytes from programs and users, made fit to show. The results are valid UTF-8.
 *
 * Bytes that are not UTF-8, and characters that could control a terminal, break a line, reorder
 * text or disguise a word, are written as \t, \r, \x1b, \u{202e} and so on. Escaping twice changes
 * nothing more. */
#pragma once

#include "base/buffer.h"
#include "base/strlist.h"

/* For names and prose, which stay as they are written: every kind of space is kept, and so is an
 * invisible character beside a letter that it may shape, such as the half-space of Persian. A line
 * has its line ends and tabs escaped too, and a text keeps them. */
void escape_line(struct buffer *out, const void *bytes, size_t length);
void escape_text(struct buffer *out, const void *bytes, size_t length);

/* The same, from a string to a new one. */
char *escaped_line(const char *text);
char *escaped_text(const char *text);

/* For what a program read or wrote, where any character may be the fault. All that cannot be seen
 * is escaped, and so is every space but the plain one. */
void escape_data_line(struct buffer *out, const void *bytes, size_t length);
void escape_data_text(struct buffer *out, const void *bytes, size_t length);

/* Turns the escapes of characters back, for a name that was copied from where it was shown. */
char *unescaped(const char *text);

/* Appends WORD so that a POSIX shell reads it back as one word. It is quoted only if need be. */
void escape_shell(struct buffer *out, const char *word);

/* The same for each of WORDS, with a space before it unless OUT is still empty. */
void escape_shell_words(struct buffer *out, const struct strlist *words);

/* The same for a path, which gets ./ before it if it would pass for an option. */
void escape_operand(struct buffer *out, const char *path);
