/* Sliding windows over the answer and the output. */
#include "compare/window.h"

#include "base/file.h"
#include "compare/lanes.h"

void window_init(struct window *window)
{
    *window = (struct window){.cursor = LANES, .first_column = 1};
    memset(buffer_reserve(&window->bytes, LANES), ' ', LANES - 1);
    window->bytes.data[LANES - 1] = '\n';
    buffer_set_length(&window->bytes, LANES);
}

void window_release(struct window *window)
{
    buffer_release(&window->bytes);
}

static void note_tokens(struct window *window, size_t from)
{
    for (size_t i = from; !window->has_token && i < window->bytes.length; i++)
        window->has_token = !is_blank(window->bytes.data[i]);
}

static void pad(struct window *window)
{
    memset(buffer_reserve(&window->bytes, 2 * LANES), ' ', 2 * LANES);
}

static size_t room(const struct window *window)
{
    return WINDOW_BYTES - window->bytes.length;
}

static void note_growth(struct window *window, size_t old_length)
{
    note_tokens(window, old_length);
    if (room(window) == 0) {
        window->horizon = WINDOW_BYTES - WINDOW_REACH;
        pad(window);
    }
}

size_t window_push(struct window *window, const void *bytes, size_t length)
{
    size_t old_length = window->bytes.length;
    buffer_append_within(&window->bytes, bytes, length, WINDOW_BYTES);
    note_growth(window, old_length);
    return window->bytes.length - old_length;
}

void window_end(struct window *window)
{
    window->ended = true;
    window->horizon = window->bytes.length;
    pad(window);
}

int window_pull(struct window *window, int fd, struct error *error)
{
    size_t old_length = window->bytes.length;
    if (fd >= 0 && fd_read_up_to(fd, room(window), &window->bytes, error) < 0)
        return -1;
    note_growth(window, old_length);
    if (room(window) > 0)
        window_end(window);
    return 0;
}

static int64_t count_newlines(const char *bytes, size_t length)
{
    enum {
        STEP_BYTES = 4 * LANES,
        BATCH_BYTES = 63 * STEP_BYTES, /* a lane counts up to 255 */
    };
    int64_t count = 0;
    size_t at = 0;
    for (; at + BATCH_BYTES <= length; at += BATCH_BYTES) {
        lanes counts = {0};
        for (const char *step = bytes + at; step < bytes + at + BATCH_BYTES; step += STEP_BYTES) {
            counts -= (lanes)(lanes_load(step) == '\n') +
                      (lanes)(lanes_load(step + LANES) == '\n') +
                      (lanes)(lanes_load(step + 2 * LANES) == '\n') +
                      (lanes)(lanes_load(step + 3 * LANES) == '\n');
        }
        for (int lane = 0; lane < LANES; lane++)
            count += counts[lane];
    }
    for (; at < length; at++)
        count += bytes[at] == '\n';
    return count;
}

struct text_position window_place(const struct window *window, const char *byte)
{
    size_t offset = (size_t)(byte - window->bytes.data);
    const char *newline = memrchr(window->bytes.data, '\n', offset);
    return (struct text_position){
        .line = window->first_line + count_newlines(window->bytes.data, offset),
        .column = newline ? byte - newline : window->first_column + (int64_t)offset,
    };
}

void window_slide(struct window *window)
{
    if (window->cursor <= WINDOW_REACH)
        return;
    size_t dropped = window->cursor - WINDOW_REACH;
    struct text_position first = window_place(window, window->bytes.data + dropped);
    window->first_line = first.line;
    window->first_column = first.column;
    buffer_drop_front(&window->bytes, dropped);
    window->cursor -= dropped;
    window->horizon = 0;
}
