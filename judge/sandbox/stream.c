/* Inputs and pipes for sandboxed programs. */
#include "sandbox/stream.h"

#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "base/file.h"

#define GAP_MARK "\n[...]\n"

enum {
    KEPT_AT_EACH_END = 16 * 1024
};

int input_create(struct error *error)
{
    int input = memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    return input < 0 ? error_errno(error, "cannot make an input file") : input;
}

int input_seal(int input, struct error *error)
{
    /* Before Linux 6.7, F_SEAL_WRITE would also refuse a shared mapping that only reads. */
    const int seals = F_SEAL_SEAL | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_FUTURE_WRITE;
    if (fcntl(input, F_ADD_SEALS, seals) < 0 || lseek(input, 0, SEEK_SET) < 0)
        return error_errno(error, "cannot seal an input file");
    return 0;
}

int input_from_fd(int fd, struct error *error)
{
    AUTO_CLOSE int input = input_create(error);
    if (input < 0 || fd_copy(fd, input, error) < 0 || input_seal(input, error) < 0)
        return -1;
    return fd_take(&input);
}

int input_from_bytes(const void *bytes, size_t length, struct error *error)
{
    AUTO_CLOSE int input = input_create(error);
    if (input < 0 || fd_write_all(input, bytes, length, error) < 0 || input_seal(input, error) < 0)
        return -1;
    return fd_take(&input);
}

int pipe_init(struct pipe *pipe, struct error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return error_errno(error, "cannot make a pipe");
    *pipe = (struct pipe){.reader = ends[0], .writer = ends[1]};

    /* A program that runs as another user may open it again, as /dev/stdout. */
    return fchmod(pipe->reader, 0666) < 0 ? error_errno(error, "cannot share a pipe") : 0;
}

int pipe_init_drained(struct pipe *pipe, struct error *error)
{
    if (pipe_init(pipe, error) < 0)
        return -1;
    /* The program can open its own output for reading, and empty it between our poll and read. */
    if (fcntl(pipe->reader, F_SETFL, O_NONBLOCK) < 0)
        return error_errno(error, "cannot set up a pipe");
    return 0;
}

int pipe_init_terminal(struct pipe *pipe, struct error *error)
{
    const int flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
    struct termios modes;
    *pipe = (struct pipe){.reader = posix_openpt(flags | O_NONBLOCK), .writer = -1};
    if (pipe->reader >= 0 && unlockpt(pipe->reader) == 0)
        pipe->writer = ioctl(pipe->reader, TIOCGPTPEER, flags);
    if (pipe->writer < 0 || tcgetattr(pipe->writer, &modes) < 0)
        return error_errno(error, "cannot open a pseudo-terminal");
    cfmakeraw(&modes);
    modes.c_lflag |= ICANON;
    modes.c_cc[VERASE] = modes.c_cc[VKILL] = _POSIX_VDISABLE;
    modes.c_cc[VEOF] = TERMINAL_END;
    if (tcsetattr(pipe->writer, TCSANOW, &modes) < 0)
        return error_errno(error, "cannot set up a pseudo-terminal");
    return 0;
}

void pipe_release(struct pipe *pipe)
{
    fd_close(&pipe->reader);
    fd_close(&pipe->writer);
}

void abridged_append(struct buffer *text, const void *bytes, size_t length)
{
    const size_t mark_length = strlen(GAP_MARK);
    const size_t most = 2 * (size_t)KEPT_AT_EACH_END + mark_length;
    buffer_append(text, bytes, length);
    if (text->length <= most)
        return;
    char *gap = text->data + KEPT_AT_EACH_END;
    memmove(mempcpy(gap, GAP_MARK, mark_length), text->data + text->length - KEPT_AT_EACH_END,
            KEPT_AT_EACH_END);
    buffer_set_length(text, most);
}
