/* The descriptors that a sandboxed program is given. None of these leads to a file of the user's.
 */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"

/* An input is a copy in memory, which a program can seek in and map as it would the file. Create
 * it, write to it, and seal it; sealing also rewinds it. */
int input_create(struct error *error);
MUST_CHECK int input_seal(int input, struct error *error);

/* All three steps at once: from what is left of a file, and from memory. */
int input_from_fd(int fd, struct error *error);
int input_from_bytes(const void *bytes, size_t length, struct error *error);

struct pipe {
    int reader;
    int writer;
};

#define NO_PIPE ((struct pipe){-1, -1})

MUST_CHECK int pipe_init(struct pipe *pipe, struct error *error);

/* For a pipe that the judge reads. Reading it never blocks. */
MUST_CHECK int pipe_init_drained(struct pipe *pipe, struct error *error);

/* A pseudo-terminal, so that a program buffers as it would at the user's. The writer is the
 * program's end, which it may also read, a line at a time. Ours never blocks. No byte is changed
 * or echoed, but TERMINAL_END ends the input. */
#define TERMINAL_END '\x04'
MUST_CHECK int pipe_init_terminal(struct pipe *pipe, struct error *error);

void pipe_release(struct pipe *pipe);

/* Appends to a text of which only the start and the end are kept. A line marks any gap. */
void abridged_append(struct buffer *text, const void *bytes, size_t length);
