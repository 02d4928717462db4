/* Running one program to its end while reading what it writes. */
#pragma once

#include "base/buffer.h"
#include "sandbox/sandbox.h"
#include "sandbox/stream.h"

/* Gets a program's output piece by piece. Its failure ends the run. */
typedef int capture_sink(void *context, const void *bytes, size_t length, struct error *error);

/* The context of the first points at a descriptor, and that of the second is a buffer. */
capture_sink capture_to_file;
capture_sink capture_to_buffer;

/* Gives SINK all of the file FD, from its start, as if a program had printed that. */
MUST_CHECK int capture_pour(int fd, capture_sink *sink, void *context, struct error *error);

struct capture {
    int input;  /* from sandbox/stream.h, or -1 for an empty one */
    int cancel; /* the run is stopped once this is readable; or -1 */

    /* The run is stopped once stdout and stderr together pass this. The sinks get no more than
     * it. */
    int64_t output_limit;
    capture_sink *output_sink; /* null joins stdout to stderr */
    capture_sink *error_sink;  /* may be null */
    void *context;
    bool to_file; /* stdout is a file and not a pipe, and its sink gets it after the run */
    const struct pipe *terminal; /* from sandbox/stream.h, to be its stdout; or null */

    struct sandbox_usage usage;
    int64_t output_bytes; /* stdout and stderr */
    struct buffer errors; /* stderr, abridged */
    bool cancelled;
};

/* Whether the program's output might have been another in a file. */
bool capture_minded_pipe(const struct capture *capture);

/* The caller sets the first group of fields and zeroes the rest. */
MUST_CHECK int capture_run(struct sandbox *sandbox, const struct sandbox_command *command,
                           struct capture *capture, struct error *error);
void capture_release(struct capture *capture);

/* Starts SERVER, a START_SERVER, unless SANDBOX has it already. It begins with the kinds of stream
 * that capture_run usually gives. It is not READY if it ends, or if it prints what its forks would
 * then leave out. */
MUST_CHECK int capture_start_server(struct sandbox *sandbox, const struct sandbox_command *server,
                                    bool *ready, struct error *error);
