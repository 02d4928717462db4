/* Keeps a dialogue within bounds. */
#include "model/dialogue.h"

#include <string.h>

enum {
    KEPT_BYTES = 8 * KIB,
    KEPT_LINE_BYTES = 512,
};

static size_t last_line_start(const struct buffer *dialogue)
{
    const char *end = memrchr(buffer_text(dialogue), '\n', dialogue->length);
    return end ? (size_t)(end + 1 - dialogue->data) : 0;
}

/* The last bytes of a line that is dropped make room for the line that says so. */
static void drop_start(struct buffer *dialogue)
{
    const char *end = memchr(dialogue->data + dialogue->length - KEPT_BYTES, '\n', KEPT_BYTES);
    buffer_drop_front(dialogue, (size_t)(end - 1 - dialogue->data));
    dialogue->data[0] = SPEAKER_NONE;
}

/* Adds what is said up to the end of a line, of which it keeps LINE_BYTES. Returns the rest. */
static const char *add_line(struct buffer *dialogue, enum speaker speaker, const char *bytes,
                            const char *end, size_t line_bytes)
{
    const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
    size_t start = last_line_start(dialogue);
    if (start < dialogue->length && dialogue->data[start] != (char)speaker) {
        buffer_append_char(dialogue, '\n');
        start = dialogue->length;
    }
    if (start == dialogue->length)
        buffer_append_char(dialogue, (char)speaker);
    buffer_append_within(dialogue, bytes, (size_t)((newline ? newline : end) - bytes),
                         start + line_bytes);
    if (newline)
        buffer_append_char(dialogue, '\n');
    return newline ? newline + 1 : end;
}

void dialogue_add(struct buffer *dialogue, enum speaker speaker, const char *bytes, size_t length)
{
    for (const char *end = bytes + length; bytes < end;) {
        bytes = add_line(dialogue, speaker, bytes, end, KEPT_LINE_BYTES);
        if (dialogue->length > 2 * KEPT_BYTES)
            drop_start(dialogue);
    }
}

void transcript_add(struct buffer *transcript, enum speaker speaker, const char *bytes,
                    size_t length)
{
    for (const char *end = bytes + length; bytes < end && !transcript_is_full(transcript);)
        bytes = add_line(transcript, speaker, bytes, end, MOST_TRANSCRIPT_BYTES);
}

void transcript_end_pass(struct buffer *transcript, bool another_follows)
{
    if (last_line_start(transcript) < transcript->length)
        buffer_append_char(transcript, '\n');
    if (another_follows)
        buffer_append_text(transcript, "---\n");
}
