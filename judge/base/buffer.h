/* A growable run of bytes. A zeroed buffer is empty. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"

struct buffer {
    char *data; /* null until something is added; then always followed by a NUL */
    size_t length;
    size_t capacity;
};

/* Leaves BUFFER empty and fit for reuse. */
void buffer_release(struct buffer *buffer);

void buffer_append(struct buffer *buffer, const void *bytes, size_t length);
void buffer_append_text(struct buffer *buffer, const char *text);
void buffer_append_char(struct buffer *buffer, char character);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Appends as many of the bytes as keep BUFFER within LIMIT. */
void buffer_append_within(struct buffer *buffer, const void *bytes, size_t length, size_t limit);

/* Returns room for EXTRA more bytes. Fill some of it, then call buffer_set_length. */
char *buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_set_length(struct buffer *buffer, size_t length);

void buffer_drop_front(struct buffer *buffer, size_t length);

/* Replaces every FROM, which is not empty, by TO. BUFFER may hold NUL bytes. */
void buffer_replace(struct buffer *buffer, const char *from, const char *to);

/* Makes TO a copy of FROM. */
void buffer_assign(struct buffer *to, const struct buffer *from);

bool buffers_equal(const struct buffer *a, const struct buffer *b);

/* How many bytes at the start are the same in both. */
size_t buffers_common_start(const struct buffer *a, const struct buffer *b);

/* The contents as a string, never null. */
const char *buffer_text(const struct buffer *buffer);

/* Hands the contents over as a string, never null, and leaves BUFFER empty. */
char *buffer_take(struct buffer *buffer);
