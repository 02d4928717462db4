/* Makes FIFOs, and stands at their ends. */
#include "engine/run/fifo_pair.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

#define WITHOUT_WAITING (O_NONBLOCK | O_CLOEXEC)

/* The programs may run as another user. The folder keeps everybody else out. */
enum {
    FIFO_MODE = 0666
};

int fifo_pair_init(struct fifo_pair *pair, struct worker *worker, int instance, struct error *error)
{
    *pair = (struct fifo_pair){.fifos = {{.ends = NO_PIPE}, {.ends = NO_PIPE}}};
    if (!worker->fifos.path && workspace_init(&worker->fifos, NULL, error) < 0)
        return -1;
    strlist_addf(&pair->paths, "%s/u%d_to_m", worker->fifos.path, instance);
    strlist_addf(&pair->paths, "%s/m_to_u%d", worker->fifos.path, instance);
    ARRAY_EACH (path, &pair->paths) {
        if ((mkfifo(*path, FIFO_MODE) < 0 && errno != EEXIST) || chmod(*path, FIFO_MODE) < 0)
            return error_errno(error, "cannot make the FIFO %s", *path);
    }
    return 0;
}

void fifo_pair_release(struct fifo_pair *pair)
{
    strlist_release(&pair->paths);
    for (size_t i = 0; i < COUNT_OF(pair->fifos); i++)
        pipe_release(&pair->fifos[i].ends);
}

int fifo_pair_hold(struct fifo_pair *pair, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(pair->fifos); i++) {
        const char *path = pair->paths.items[i];
        struct pipe *ends = &pair->fifos[i].ends;
        pair->fifos[i].was_held = true;
        ends->reader = open(path, O_RDONLY | WITHOUT_WAITING);
        ends->writer = ends->reader < 0 ? -1 : open(path, O_WRONLY | WITHOUT_WAITING);
        if (ends->writer < 0)
            return error_errno(error, "cannot open the FIFO %s", path);
    }
    return 0;
}

void fifo_pair_let_go(struct fifo_pair *pair)
{
    for (size_t i = 0; i < COUNT_OF(pair->fifos); i++)
        fd_close(&pair->fifos[i].ends.writer);
}

static int count_unread(int fd)
{
    int bytes = 0;
    return ioctl(fd, FIONREAD, &bytes) < 0 ? 0 : bytes;
}

/* The instance's last words must not be taken from the manager. So a FIFO is the manager's only if
 * it fills. One that is full already shows that by having a writer, but a manager may have opened
 * its own input both ways. That is risked only with held FIFOs, when the case has failed once. */
static bool is_managers(struct fifo *fifo)
{
    struct pollfd state = {.fd = fifo->ends.reader, .events = POLLIN};
    int before = fifo->unread_bytes;
    fifo->unread_bytes = count_unread(fifo->ends.reader);
    if (fifo->was_held)
        fifo->is_managers |= poll(&state, 1, 0) > 0 && state.revents == POLLIN;
    else
        fifo->is_managers |= fifo->unread_bytes > before;
    return fifo->is_managers;
}

static bool stand_in(struct fifo *fifo, const char *path)
{
    int both_ends = open(path, O_RDWR | WITHOUT_WAITING);

    /* Reading one that cannot be seen to fill would only keep the manager waiting. */
    if (fifo->ends.reader < 0 && (fifo->unread_bytes = count_unread(both_ends)) < CHUNK_BYTES / 2)
        fifo->ends.reader = open(path, O_RDONLY | WITHOUT_WAITING);
    fd_close(&both_ends);
    char chunk[CHUNK_BYTES];
    return fifo->ends.reader >= 0 && is_managers(fifo) &&
           read(fifo->ends.reader, chunk, sizeof chunk) > 0;
}

bool fifo_pair_stand_in(struct fifo_pair *pair)
{
    bool was_written = false;
    for (size_t i = 0; i < COUNT_OF(pair->fifos); i++)
        was_written |= stand_in(&pair->fifos[i], pair->paths.items[i]);
    return was_written;
}
