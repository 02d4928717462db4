/* Makes FIFOs, and stands at their ends. */
#include "engine/run/fifo_pair.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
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
    *pair = NO_FIFO_PAIR;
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
    for (size_t i = 0; i < COUNT_OF(pair->held); i++)
        pipe_release(&pair->held[i]);
}

int fifo_pair_hold(struct fifo_pair *pair, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(pair->held); i++) {
        const char *path = pair->paths.items[i];
        struct pipe *held = &pair->held[i];
        held->reader = open(path, O_RDONLY | WITHOUT_WAITING);
        held->writer = held->reader < 0 ? -1 : open(path, O_WRONLY | WITHOUT_WAITING);
        if (held->writer < 0)
            return error_errno(error, "cannot open the FIFO %s", path);
    }
    return 0;
}

void fifo_pair_let_go(struct fifo_pair *pair)
{
    for (size_t i = 0; i < COUNT_OF(pair->held); i++)
        fd_close(&pair->held[i].writer);
}

/* With the instance gone, a FIFO that still has a writer is one that the manager writes to. */
static void discard_writing(int reader)
{
    struct pollfd fifo = {.fd = reader, .events = POLLIN};
    char chunk[CHUNK_BYTES];
    if (poll(&fifo, 1, 0) > 0 && fifo.revents == POLLIN)
        fd_read_full(reader, chunk, sizeof chunk);
}

void fifo_pair_stand_in(struct fifo_pair *pair)
{
    for (size_t i = 0; i < COUNT_OF(pair->held); i++) {
        int both_ends = open(pair->paths.items[i], O_RDWR | WITHOUT_WAITING);
        fd_close(&both_ends);
        discard_writing(pair->held[i].reader);
    }
}
