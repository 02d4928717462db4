/* Runs a program and pumps its pipes. */
#include "sandbox/capture.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "sandbox/stream.h"

enum poll_source {
    FROM_STDOUT,
    FROM_STDERR,
    FROM_CANCEL,
    FROM_SANDBOX,
    SOURCE_COUNT
};

struct pump {
    struct sandbox *sandbox;
    struct capture *capture;
    struct pollfd sources[SOURCE_COUNT];
};

/* Stops the program and reads no more from it. */
static void stop(struct pump *pump)
{
    sandbox_stop(pump->sandbox);
    for (int source = 0; source < FROM_SANDBOX; source++)
        pump->sources[source].fd = -1;
}

static bool is_past_limit(const struct capture *capture)
{
    return capture->output_bytes > capture->output_limit;
}

/* Passes the next piece of FD on, and returns its length. */
static ssize_t read_chunk(struct capture *capture, enum poll_source source, int fd,
                          struct error *error)
{
    char chunk[CHUNK_BYTES];
    ssize_t count = TEMP_FAILURE_RETRY(read(fd, chunk, sizeof chunk));
    if (count < 0)
        return errno == EAGAIN ? 0 : error_errno(error, "cannot read a program's output");

    int64_t room = capture->output_limit - capture->output_bytes;
    size_t length = (size_t)(count < room ? count : room);
    capture->output_bytes += count;
    if (source == FROM_STDERR)
        abridged_append(&capture->errors, chunk, length);
    capture_sink *sink = source == FROM_STDOUT ? capture->output_sink : capture->error_sink;
    return sink && sink(capture->context, chunk, length, error) < 0 ? -1 : count;
}

/* Returns once the run has ended and the pipes are empty. The caller holds their writing ends open,
 * so there is no end of file to wait for. */
static int pump_to_end(struct pump *pump, struct error *error)
{
    struct pollfd *sources = pump->sources;
    for (bool ended = false;;) {
        if (TEMP_FAILURE_RETRY(poll(sources, SOURCE_COUNT, -1)) < 0)
            return error_errno(error, "cannot wait for a program");

        /* One poll may find a pipe empty, and then find the end of a run that has filled it since.
         * So it takes another to be sure. */
        if (ended && !sources[FROM_STDOUT].revents && !sources[FROM_STDERR].revents)
            return 0;
        ended = sources[FROM_SANDBOX].revents != 0;

        for (enum poll_source source = FROM_STDOUT; source <= FROM_STDERR; source++) {
            if (sources[source].fd < 0 || !sources[source].revents)
                continue;
            if (read_chunk(pump->capture, source, sources[source].fd, error) < 0)
                return -1;
            if (is_past_limit(pump->capture))
                stop(pump);
        }
        if (sources[FROM_CANCEL].revents) {
            pump->capture->cancelled = true;
            stop(pump);
        }
    }
}

/* OUTPUT is the program's stdout. Its reader is -1 if there is nothing to pump. */
static int run_with(const struct pipe *output, struct sandbox *sandbox,
                    const struct sandbox_command *command, struct capture *capture,
                    struct error *error)
{
    AUTO(pipe) errors = NO_PIPE;
    if (pipe_init_drained(&errors, error) < 0)
        return -1;
    AUTO_CLOSE int empty = capture->input < 0 ? input_from_bytes("", 0, error) : -1;
    const int streams[] = {
        capture->input < 0 ? empty : capture->input,
        capture->output_sink ? output->writer : errors.writer,
        errors.writer,
    };
    if (streams[0] < 0 || sandbox_start(sandbox, command, streams, error) < 0)
        return -1;

    struct pump pump = {
        .sandbox = sandbox,
        .capture = capture,
        .sources = {[FROM_STDOUT] = {.fd = output->reader, .events = POLLIN},
                    [FROM_STDERR] = {.fd = errors.reader, .events = POLLIN},
                    [FROM_CANCEL] = {.fd = capture->cancel, .events = POLLIN},
                    [FROM_SANDBOX] = {.fd = sandbox_poll_fd(sandbox), .events = POLLIN}},
    };
    if (pump_to_end(&pump, error) == 0)
        return sandbox_wait(sandbox, &capture->usage, error);

    AUTO(error) lesser = {0};
    sandbox_stop(sandbox);
    if (sandbox_wait(sandbox, &capture->usage, &lesser) < 0)
        error_add_context(error, "%s", lesser.message);
    return -1;
}

/* The sandbox's limit on the size of a file bounds this one too. */
static int run_with_file(struct sandbox *sandbox, const struct sandbox_command *command,
                         struct capture *capture, struct error *error)
{
    AUTO_CLOSE int file = input_create(error);
    const struct pipe output = {.reader = -1, .writer = file};
    if (file < 0 || run_with(&output, sandbox, command, capture, error) < 0 ||
        fd_rewind(file, error) < 0)
        return -1;
    ssize_t count = 1;
    while (count > 0 && !is_past_limit(capture))
        count = read_chunk(capture, FROM_STDOUT, file, error);
    return count < 0 ? -1 : 0;
}

int capture_run(struct sandbox *sandbox, const struct sandbox_command *command,
                struct capture *capture, struct error *error)
{
    if (capture->terminal)
        return run_with(capture->terminal, sandbox, command, capture, error);
    if (capture->to_file)
        return run_with_file(sandbox, command, capture, error);
    AUTO(pipe) output = NO_PIPE;
    if (capture->output_sink && pipe_init_drained(&output, error) < 0)
        return -1;
    return run_with(&output, sandbox, command, capture, error);
}

bool capture_minded_pipe(const struct capture *capture)
{
    bool may_have_waited = capture->output_bytes > CHUNK_BYTES / 2;

    /* Many runtimes ask for their position at the start, so only a complaint shows that it
     * mattered. */
    const char *errors = buffer_text(&capture->errors);
    bool complained = strstr(errors, "Illegal seek") || strstr(errors, "not seekable");
    return !capture->to_file && (capture->usage.sought_output || complained ||
                                 (capture->usage.catches_timers && may_have_waited));
}

void capture_release(struct capture *capture)
{
    buffer_release(&capture->errors);
}

int capture_start_server(struct sandbox *sandbox, const struct sandbox_command *server, bool *ready,
                         struct error *error)
{
    *ready = sandbox_has_server(sandbox, server);
    if (*ready)
        return 0;
    AUTO(capture) capture = {.input = -1, .cancel = -1, .output_limit = CHUNK_BYTES};
    if (capture_run(sandbox, server, &capture, error) < 0)
        return -1;
    *ready = capture.usage.ending == ENDED_AS_READY && capture.output_bytes == 0;
    if (*ready)
        sandbox_keep_server(sandbox, server);
    return 0;
}

int capture_to_file(void *context, const void *bytes, size_t length, struct error *error)
{
    return fd_write_all(*(const int *)context, bytes, length, error);
}

int capture_to_buffer(void *context, const void *bytes, size_t length, struct error *error)
{
    (void)error;
    buffer_append(context, bytes, length);
    return 0;
}

int capture_pour(int fd, capture_sink *sink, void *context, struct error *error)
{
    if (fd_rewind(fd, error) < 0)
        return -1;
    AUTO_FREE char *chunk = xmalloc(CHUNK_BYTES);
    for (ssize_t count; (count = fd_read_full(fd, chunk, CHUNK_BYTES)) != 0;) {
        if (count < 0)
            return error_errno(error, "cannot read the output");
        if (sink(context, chunk, (size_t)count, error) < 0)
            return -1;
    }
    return 0;
}
