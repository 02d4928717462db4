/* An answer, an output and the validator's options, from one input.
 *
 * Two random texts would differ at once. So bytes go to both streams, but for those after a mark
 * that chooses one. Another mark repeats a byte, which brings the ends of the windows in reach. */
#pragma once

#include "compare/window.h"
#include "tests/compare/naive.h"
#include "tests/fuzz/fuzz.h"

enum {
    MARK_ANSWER = '<',
    MARK_OUTPUT = '>',
    MARK_BOTH = '|',
    MARK_REPEAT = '*',
};

struct streams {
    struct compare_options options;
    struct buffer texts[2]; /* the answer and the output */
};

static inline void streams_release(struct streams *streams)
{
    buffer_release(&streams->texts[0]);
    buffer_release(&streams->texts[1]);
}

static inline size_t repeat_count(uint8_t code)
{
    static const size_t edges[] = {32,           128,          NUMBER_MOST_BYTES,
                                   WINDOW_REACH, WINDOW_BYTES, WINDOW_BYTES - WINDOW_REACH};
    return edges[code / 32 % COUNT_OF(edges)] - code % 32;
}

/* No stream grows beyond MOST_BYTES. */
static inline struct streams streams_from(struct buffer *input, size_t most_bytes)
{
    static const double tolerances[] = {-1, -1, -1, 0, 1e-9, 0.01, 1, 1e300};
    uint8_t choice = take_choice(input);
    struct streams streams = {.options = {.case_sensitive = choice & 1,
                                          .space_change_sensitive = choice & 2,
                                          .absolute_tolerance = tolerances[choice >> 2 & 7],
                                          .relative_tolerance = tolerances[choice >> 5]}};
    char mark = MARK_BOTH;
    for (size_t at = 0; at < input->length; at++) {
        char byte = input->data[at];
        size_t count = 1;
        if (byte == MARK_ANSWER || byte == MARK_OUTPUT || byte == MARK_BOTH) {
            mark = byte;
            continue;
        }
        if (byte == MARK_REPEAT && at + 2 < input->length) {
            byte = input->data[++at];
            count = repeat_count((uint8_t)input->data[++at]);
        }
        for (int i = 0; i < 2; i++) {
            struct buffer *text = &streams.texts[i];
            if (mark == (i == 0 ? MARK_OUTPUT : MARK_ANSWER) || text->length + count > most_bytes)
                continue;
            memset(buffer_reserve(text, count), byte, count);
            buffer_set_length(text, text->length + count);
        }
    }
    return streams;
}
