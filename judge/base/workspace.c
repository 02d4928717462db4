/* Temporary folders, and the sweeping of abandoned ones. */
#include "base/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"

#define PREFIX "judge-scratch."
#define TEMPLATE PREFIX "XXXXXX"

static const char *or_default(const char *parent)
{
    if (parent)
        return parent;
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : "/tmp";
}

static int open_folder(const char *path)
{
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void remove_quietly(const char *path)
{
    /* What cannot be removed now is tried again by the next sweep. */
    AUTO(error) error = {0};
    if (tree_remove_at(AT_FDCWD, path, &error) < 0)
        error_release(&error);
}

void workspace_sweep(const char *parent)
{
    AUTO(strlist) names = {0};
    AUTO(error) ignored = {0};
    if (tree_list(or_default(parent), &names, &ignored) < 0)
        return;
    ARRAY_EACH (name, &names) {
        if (!text_starts_with(*name, PREFIX) || strlen(*name) != strlen(TEMPLATE))
            continue;
        AUTO_FREE char *path = path_join(or_default(parent), *name);
        AUTO_CLOSE int fd = open_folder(path);
        struct stat status;
        if (fd >= 0 && fstat(fd, &status) == 0 && status.st_uid == geteuid() &&
            flock(fd, LOCK_EX | LOCK_NB) == 0)
            remove_quietly(path);
    }
}

/* Returns the locked descriptor of a new folder, or -1 if a sweep took it first. */
static int claim(const char *path)
{
    AUTO_CLOSE int fd = open_folder(path);
    if (fd < 0)
        return -1;
    /* Where folders cannot be locked, as on NFS, no sweep can lock this one either. */
    if (flock(fd, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK)
        return -1;
    return path_exists(path) ? fd_take(&fd) : -1;
}

int workspace_init(struct workspace *workspace, const char *parent, struct error *error)
{
    AUTO_FREE char *resolved = path_resolve(or_default(parent), error);
    if (!resolved)
        return error_wrap(error, "cannot make a temporary folder");

    for (int attempt = 0; attempt < 100; attempt++) {
        AUTO_FREE char *path = path_join(resolved, TEMPLATE);
        if (!mkdtemp(path))
            break;
        int fd = claim(path);
        if (fd >= 0) {
            *workspace = (struct workspace){.path = TAKE(path), .fd = fd};
            return 0;
        }
    }
    return error_errno(error, "cannot make a temporary folder in %s", resolved);
}

void workspace_release(struct workspace *workspace)
{
    if (!workspace->path)
        return;
    remove_quietly(workspace->path);
    close(workspace->fd);
    free(workspace->path);
    *workspace = (struct workspace){0};
}

int workspace_anonymous_file(struct error *error)
{
    int fd = open(or_default(NULL), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (fd >= 0)
        return fd;
    /* Not every file system has O_TMPFILE. */
    AUTO_FREE char *path = path_join(or_default(NULL), "judge-file.XXXXXX");
    fd = mkostemp(path, O_CLOEXEC);
    if (fd < 0)
        return error_errno(error, "cannot make a temporary file in %s", or_default(NULL));
    unlink(path);
    return fd;
}
