/* The part of a stream that is around the place being compared. This file is private to compare/.
 *
 * A window keeps WINDOW_REACH bytes on each side of any place that is looked at, unless the stream
 * ends sooner. So whoever looks sees a whole number, and enough for an excerpt, and never has to
 * wait for more. Blanks stand on both sides of the stream, the last one before it a newline, so
 * that a search for the end of a token or a line needs no other bound. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "compare/number.h"

enum {
    WINDOW_REACH = NUMBER_MOST_BYTES + 256,
    WINDOW_BYTES = 112 * 1024,
};

struct window {
    struct buffer bytes;
    size_t cursor;  /* the offset of the first byte that has not been compared */
    size_t horizon; /* the offset at which comparing must pause; the length once it has ended */
    bool ended;
    bool has_token; /* so far, anywhere in the stream */

    /* The place of the first byte in the stream, where the blanks before it are on line 0. */
    int64_t first_line;
    int64_t first_column;
};

struct text_position {
    int64_t line;   /* from 1 */
    int64_t column; /* from 1, in bytes */
};

void window_init(struct window *window);
void window_release(struct window *window);

/* Takes as many of the bytes as fit, and returns how many. A full window moves its horizon. */
size_t window_push(struct window *window, const void *bytes, size_t length);
void window_end(struct window *window);

/* Fills the window from FD, or ends it. */
MUST_CHECK int window_pull(struct window *window, int fd, struct error *error);

/* Makes room by dropping what is out of reach behind the cursor. */
void window_slide(struct window *window);

struct text_position window_place(const struct window *window, const char *byte);

static inline const char *window_cursor(const struct window *window)
{
    return window->bytes.data + window->cursor;
}

static inline const char *window_horizon(const struct window *window)
{
    return window->bytes.data + window->horizon;
}

static inline const char *window_limit(const struct window *window)
{
    return window->bytes.data + window->bytes.length;
}

static inline bool window_starved(const struct window *window)
{
    return !window->ended && window->cursor >= window->horizon;
}

static inline bool window_exhausted(const struct window *window)
{
    return window->ended && window->cursor == window->bytes.length;
}
