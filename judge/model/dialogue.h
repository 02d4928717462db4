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
