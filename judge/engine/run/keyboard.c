/* The user's terminal edits each line, and hands it over when it is whole. */
#include "engine/run/keyboard.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/file.h"

/* Returns false if the thread is to end instead. */
static bool await(const struct keyboard *keyboard, int fd, short event)
{
    struct pollfd sources[] = {{keyboard->stop.reader, POLLIN, 0}, {fd, event, 0}};
    return TEMP_FAILURE_RETRY(poll(sources, COUNT_OF(sources), -1)) > 0 && !sources[0].revents;
}

static bool pass_on(const struct keyboard *keyboard, const char *bytes, size_t length)
{
    while (length > 0 && await(keyboard, keyboard->sink, POLLOUT)) {
        ssize_t count = write(keyboard->sink, bytes, length);
        if (count < 0 && errno != EAGAIN)
            return false;
        bytes += count < 0 ? 0 : count;
        length -= count < 0 ? 0 : (size_t)count;
    }
    return length == 0;
}

/* Only Ctrl-D hands over a line without its end, and it is passed on too. */
static void *relay(void *context)
{
    struct keyboard *keyboard = context;
    char line[CHUNK_BYTES];
    for (bool is_open = true; is_open && await(keyboard, keyboard->source, POLLIN);) {
        ssize_t count = TEMP_FAILURE_RETRY(read(keyboard->source, line, sizeof line - 1));
        size_t length = count < 0 ? 0 : (size_t)count;
        buffer_append(&keyboard->typed, line, length);
        if (keyboard->terminal.reader >= 0 && (length == 0 || line[length - 1] != '\n'))
            line[length++] = TERMINAL_END;
        is_open =
            length > 0 && pass_on(keyboard, line, length) && count >= 0 && isatty(keyboard->source);
    }
    fd_close(&keyboard->pipe.writer);
    return NULL;
}

int keyboard_init(struct keyboard *keyboard, int source, bool as_terminal, struct error *error)
{
    *keyboard =
        (struct keyboard){.terminal = NO_PIPE, .source = source, .pipe = NO_PIPE, .stop = NO_PIPE};
    if (pipe_init(&keyboard->stop, error) < 0 ||
        (as_terminal ? pipe_init_terminal(&keyboard->terminal, error)
                     : pipe_init(&keyboard->pipe, error)) < 0)
        return -1;
    keyboard->input = as_terminal ? keyboard->terminal.writer : keyboard->pipe.reader;
    keyboard->sink = as_terminal ? keyboard->terminal.reader : keyboard->pipe.writer;
    if (fcntl(keyboard->sink, F_SETFL, O_NONBLOCK) < 0)
        return error_errno(error, "cannot set up a pipe");
    errno = pthread_create(&keyboard->thread, NULL, relay, keyboard);
    keyboard->is_running = errno == 0;
    return keyboard->is_running ? 0 : error_errno(error, "cannot start a thread");
}

void keyboard_stop(struct keyboard *keyboard)
{
    if (keyboard->is_running && write(keyboard->stop.writer, "", 1) == 1)
        pthread_join(keyboard->thread, NULL);
    keyboard->is_running = false;
}

void keyboard_release(struct keyboard *keyboard)
{
    keyboard_stop(keyboard);
    pipe_release(&keyboard->terminal);
    pipe_release(&keyboard->pipe);
    pipe_release(&keyboard->stop);
    buffer_release(&keyboard->typed);
}
