/* What a program and an interactor said to each other, as text in which each line begins with the
 * mark of its speaker. The marks are those of a package's .interaction files. */
#pragma once

#include "base/buffer.h"

enum speaker {
    SPEAKER_INTERACTOR = '<',
    SPEAKER_PROGRAM = '>',
    SPEAKER_NONE = '.', /* the line only tells that earlier ones were dropped */
};

/* Only the end of a long dialogue is kept, and only the start of a long line. */
void dialogue_add(struct buffer *dialogue, enum speaker speaker, const char *bytes, size_t length);

/* A transcript is a dialogue of which nothing is dropped, until it is full. */
enum {
    MOST_TRANSCRIPT_BYTES = MIB
};

static inline bool transcript_is_full(const struct buffer *transcript)
{
    return transcript->length >= MOST_TRANSCRIPT_BYTES;
}

void transcript_add(struct buffer *transcript, enum speaker speaker, const char *bytes,
                    size_t length);
void transcript_end_pass(struct buffer *transcript, bool another_follows);
