/* Growable byte buffers. */
#include "base/buffer.h"

#include <assert.h>
#include <string.h>

#include "base/array.h"

void buffer_release(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}

char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    buffer->data = array_reserve(buffer->data, &buffer->capacity, buffer->length + extra + 1, 1);
    buffer->data[buffer->length] = '\0';
    return buffer->data + buffer->length;
}

void buffer_set_length(struct buffer *buffer, size_t length)
{
    assert(length == 0 || length < buffer->capacity);
    buffer->length = length;
    if (buffer->data)
        buffer->data[length] = '\0';
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t length)
{
    if (length == 0)
        return;
    memcpy(buffer_reserve(buffer, length), bytes, length);
    buffer_set_length(buffer, buffer->length + length);
}

void buffer_append_text(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_append_char(struct buffer *buffer, char character)
{
    buffer_append(buffer, &character, 1);
}

void buffer_append_within(struct buffer *buffer, const void *bytes, size_t length, size_t limit)
{
    size_t room = limit > buffer->length ? limit - buffer->length : 0;
    buffer_append(buffer, bytes, length < room ? length : room);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = xvasprintf(format, arguments);
    va_end(arguments);
    buffer_append_text(buffer, text);
}

void buffer_drop_front(struct buffer *buffer, size_t length)
{
    assert(length <= buffer->length);
    if (length == 0)
        return;
    memmove(buffer->data, buffer->data + length, buffer->length - length);
    buffer_set_length(buffer, buffer->length - length);
}

void buffer_replace(struct buffer *buffer, const char *from, const char *to)
{
    struct buffer replaced = {0};
    const char *rest = buffer_text(buffer);
    const char *end = rest + buffer->length;
    for (const char *found; (found = memmem(rest, (size_t)(end - rest), from, strlen(from)));) {
        buffer_append(&replaced, rest, (size_t)(found - rest));
        buffer_append_text(&replaced, to);
        rest = found + strlen(from);
    }
    buffer_append(&replaced, rest, (size_t)(end - rest));
    buffer_release(buffer);
    *buffer = replaced;
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

char *buffer_take(struct buffer *buffer)
{
    char *text = buffer->data ? buffer->data : xstrdup("");
    *buffer = (struct buffer){0};
    return text;
}

size_t buffers_common_start(const struct buffer *a, const struct buffer *b)
{
    size_t length = 0;
    while (length < a->length && length < b->length && a->data[length] == b->data[length])
        length++;
    return length;
}

bool buffers_equal(const struct buffer *a, const struct buffer *b)
{
    return a->length == b->length && memcmp(buffer_text(a), buffer_text(b), a->length) == 0;
}

void buffer_assign(struct buffer *to, const struct buffer *from)
{
    buffer_release(to);
    buffer_append(to, buffer_text(from), from->length);
}
