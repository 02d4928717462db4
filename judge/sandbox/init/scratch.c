/* Writable folders.
 *
 * Most programs never touch one, and making it anew costs a good part of a short run. So a new one
 * is dated in the past: any entry that is made or removed then shows in one fstat. A program may
 * set the date back. On a tmpfs the folder's size still counts its entries, and elsewhere that call
 * goes through the supervisor. */
#include "sandbox/init/scratch.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/mount.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "sandbox/init/mounts.h"
#include "sandbox/sandbox.h"

enum {
    PAST_DATE = 1000000000,
    PAGE_BYTES = 4096
};

bool scratch_is_mounted(const struct scratch *scratch)
{
    return !scratch->workspace.path;
}

static int mark_as_new(struct scratch *scratch, struct error *error)
{
    const struct timespec times[2] = {{.tv_sec = PAST_DATE}, {.tv_sec = PAST_DATE}};
    if (futimens(scratch->fd, times) < 0 || fstat(scratch->fd, &scratch->when_new) < 0)
        return error_errno(error, "cannot date the scratch folder");
    scratch->touched = false;
    return 0;
}

static int open_folder(struct scratch *scratch, struct error *error)
{
    scratch->fd = open(scratch->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return scratch->fd < 0 ? error_errno(error, "cannot open the scratch folder") : 0;
}

int scratch_init(struct scratch *scratch, struct error *error)
{
    *scratch = (struct scratch){.fd = -1, .covered = -1};
    if (workspace_init(&scratch->workspace, NULL, error) < 0)
        return -1;
    scratch->path = path_join(scratch->workspace.path, "scratch");
    if (mkdir(scratch->path, 0700) < 0)
        return error_errno(error, "cannot make the scratch folder");
    return open_folder(scratch, error) < 0 ? -1 : mark_as_new(scratch, error);
}

static int mount_anew(struct scratch *scratch, struct error *error)
{
    /* There is room to pass the limits, so that passing them is seen, and each file may waste a
     * page. */
    int64_t size = scratch->capacity_bytes + (int64_t)SANDBOX_MOST_FILES * PAGE_BYTES;
    AUTO_FREE char *options =
        xasprintf("mode=777,size=%" PRId64 ",nr_inodes=%d", size, 2 * SANDBOX_MOST_FILES);
    if (mount("scratch", scratch->path, "tmpfs", MS_NOSUID | MS_NODEV, options) < 0)
        return error_errno(error, "cannot make the scratch folder");
    if (open_folder(scratch, error) < 0 ||
        mounts_uncover(scratch->covered, scratch->path, error) < 0)
        return -1;
    return mark_as_new(scratch, error);
}

int scratch_mount(struct scratch *scratch, const char *path, int64_t capacity_bytes,
                  struct error *error)
{
    *scratch = (struct scratch){.path = xstrdup(path), .fd = -1, .capacity_bytes = capacity_bytes};
    scratch->covered = tree_open_at(AT_FDCWD, path, error);
    return scratch->covered < 0 ? -1 : mount_anew(scratch, error);
}

void scratch_release(struct scratch *scratch)
{
    if (!scratch->path)
        return;
    fd_close(&scratch->fd);
    fd_close(&scratch->covered);
    workspace_release(&scratch->workspace);
    replace_take(&scratch->path, NULL);
}

int scratch_reset(struct scratch *scratch, struct error *error)
{
    if (scratch_is_mounted(scratch)) {
        fd_close(&scratch->fd);
        if (umount2(scratch->path, MNT_DETACH) < 0)
            return error_errno(error, "cannot unmount the scratch folder");
        return mount_anew(scratch, error);
    }
    /* Landlock's rule is tied to this very folder, so it has to stay. */
    if (fchmod(scratch->fd, 0700) < 0)
        return error_errno(error, "cannot open up the scratch folder");
    return tree_empty(scratch->fd, error) < 0 ? -1 : mark_as_new(scratch, error);
}

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

bool scratch_changed(const struct scratch *scratch)
{
    const struct stat *then = &scratch->when_new;
    struct stat now;
    return scratch->touched || fstat(scratch->fd, &now) < 0 ||
           !same_time(now.st_mtim, then->st_mtim) || !same_time(now.st_atim, then->st_atim) ||
           !same_time(now.st_ctim, then->st_ctim) || now.st_mode != then->st_mode ||
           now.st_size != then->st_size;
}

int64_t scratch_bytes(const struct scratch *scratch)
{
    struct tree_usage usage = tree_measure(scratch->fd);
    return usage.incomplete || usage.entries > SANDBOX_MOST_FILES ? INT64_MAX : usage.bytes;
}
