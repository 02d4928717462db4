/* Gives programs the temporary folders, or notices that they miss them. */
#include "sandbox/init/temporary.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/syscall.h>
#include <sys/vfs.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "sandbox/init/peek.h"
#include "sandbox/sandbox.h"

const struct temporary_folder temporary_folders[TEMPORARY_FOLDER_COUNT] = {
    {"/tmp", SHORTAGE_OF_TMP},
    {"/dev/shm", SHORTAGE_OF_SHM},
};

int temporary_mount(struct temporary *temporary, int64_t capacity_bytes, struct error *error)
{
    struct stat root;
    if (stat("/", &root) < 0)
        return error_errno(error, "cannot examine the sandbox's root");
    for (size_t i = 0; i < TEMPORARY_FOLDER_COUNT; i++) {
        const char *path = temporary_folders[i].path;
        struct stat status;
        if (stat(path, &status) < 0 || status.st_dev != root.st_dev)
            continue; /* the host's own folder was asked for */
        if (scratch_mount(&temporary->folders[temporary->count++], path, capacity_bytes, error) < 0)
            return error_wrap(error, "%s", path);
    }
    return 0;
}

int temporary_reset(struct temporary *temporary, struct error *error)
{
    for (size_t i = 0; i < temporary->count; i++) {
        struct scratch *folder = &temporary->folders[i];
        if (scratch_changed(folder) && scratch_reset(folder, error) < 0)
            return error_wrap(error, "%s", folder->path);
    }
    return 0;
}

bool temporary_changed(const struct temporary *temporary)
{
    bool changed = false;
    for (size_t i = 0; i < temporary->count; i++)
        changed = changed || scratch_changed(&temporary->folders[i]);
    return changed;
}

/* Walking the folders would lead into the visible paths, so the file system is asked. */
int64_t temporary_bytes(const struct temporary *temporary)
{
    int64_t bytes = 0;
    for (size_t i = 0; i < temporary->count; i++) {
        struct statfs disk;
        if (fstatfs(temporary->folders[i].fd, &disk) < 0)
            continue;
        if (disk.f_files - disk.f_ffree > SANDBOX_MOST_FILES)
            return INT64_MAX;
        bytes += (int64_t)(disk.f_blocks - disk.f_bfree) * disk.f_frsize;
    }
    return bytes;
}

/* A call's arguments, in the form of openat. */
struct open_call {
    int folder;
    uint64_t path_address;
    int flags;
};

static struct open_call decode(const struct seccomp_notif *call)
{
    const __u64 *args = call->data.args;
    switch (call->data.nr) {
#ifdef SYS_open
    case SYS_open:
        return (struct open_call){AT_FDCWD, args[0], (int)args[1]};
#endif
    case SYS_openat:
        return (struct open_call){(int)args[0], args[1], (int)args[2]};
    case SYS_mkdirat:
    case SYS_mknodat:
        return (struct open_call){(int)args[0], args[1], O_CREAT};
    default: /* creat, mkdir and mknod */
        return (struct open_call){AT_FDCWD, args[0], O_CREAT};
    }
}

/* The path that CREATION names, from the root; or null. */
static char *read_path(pid_t caller, const struct open_call *creation)
{
    AUTO_FREE char *path = xcalloc(PATH_MAX + 1, 1);
    if (peek(caller, creation->path_address, path, PATH_MAX) < 0)
        return NULL;
    if (*path == '/')
        return TAKE(path);
    AUTO_FREE char *link = peek_folder(caller, creation->folder);
    AUTO_FREE char *folder = realpath(link, NULL);
    return folder ? path_join(folder, path) : NULL;
}

/* The program may rewrite the path after we have read it. It gains nothing: Landlock still judges
 * the call, and the stand-in is a file that it could make itself. */
int temporary_stand_in(const struct seccomp_notif *call, struct scratch *scratch,
                       enum sandbox_shortage *shortage)
{
    const struct open_call creation = decode(call);
    bool unnamed = (creation.flags & O_TMPFILE) == O_TMPFILE;
    scratch->touched |= unnamed;

    AUTO_FREE char *path = read_path((pid_t)call->pid, &creation);
    if (!path)
        return -1;
    if (!unnamed && path_within(scratch->path, path))
        return -1; /* `mkdir -p` on its way to the scratch folder */

    AUTO_FREE char *folder = unnamed ? xstrdup(path) : path_parent(path);
    for (size_t i = 0; i < TEMPORARY_FOLDER_COUNT; i++) {
        if (!text_equal(folder, temporary_folders[i].path))
            continue;
        const int flags = creation.flags & (O_TMPFILE | O_ACCMODE | O_EXCL | O_APPEND);
        int file = unnamed ? openat(scratch->fd, ".", flags | O_CLOEXEC, 0600) : -1;
        if (file >= 0)
            return file;
        *shortage = temporary_folders[i].shortage;
    }
    return -1;
}
