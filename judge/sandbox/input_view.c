/* Has a short-lived process in namespaces of its own make the mount, since that takes privilege. */
#include "sandbox/input_view.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sched.h>
#include <signal.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <sys/wait.h>

#include "base/file.h"
#include "base/text.h"
#include "sandbox/kernel.h"

enum {
    HELPER_STACK_BYTES = 64 * 1024
};

struct mounting {
    const char *path;
    int mount;
};

/* Another user must be able to open it again, as /dev/stdin. And reading it must take no time but
 * that of copying from the kernel's cache, which a network or a FUSE server does not promise. */
static bool behaves_like_copy(int file)
{
    static const uint32_t local[] = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                     F2FS_SUPER_MAGIC, TMPFS_MAGIC};
    const mode_t readable = S_IRUSR | S_IRGRP | S_IROTH;
    struct stat status;
    struct statfs file_system;
    if (fstat(file, &status) < 0 || !S_ISREG(status.st_mode) ||
        (status.st_mode & readable) != readable || fstatfs(file, &file_system) < 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(local); i++) {
        if ((uint32_t)file_system.f_type == local[i])
            return true;
    }
    return false;
}

/* It shares our memory with threads that run on, so it makes nothing but system calls. */
static int mount_in_helper(void *argument)
{
    struct mounting *mounting = argument;
    int mount = kernel_clone_mount(mounting->path);
    if (mount >= 0 && kernel_make_read_only(mount, "", AT_EMPTY_PATH) == 0)
        mounting->mount = mount;
    else if (mount >= 0)
        syscall(SYS_close, mount);
    return 0;
}

static int mount_read_only(const char *path)
{
    const int flags = CLONE_VM | CLONE_VFORK | CLONE_FILES | CLONE_NEWUSER | CLONE_NEWNS;
    struct mounting mounting = {.path = path, .mount = -1};
    AUTO_FREE char *stack = xmalloc(HELPER_STACK_BYTES);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); /* our handlers must not run in the helper */
    pid_t helper = clone(mount_in_helper, stack + HELPER_STACK_BYTES, flags, &mounting);
    if (helper > 0)
        waitpid(helper, NULL, __WALL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return mounting.mount;
}

/* So that the program is not charged for the disk. Sending a file to /dev/null copies nothing. */
static bool load_into_cache(int file)
{
    struct stat status;
    if (fstat(file, &status) == 0 &&
        kernel_cached_pages(file) * (uint64_t)getpagesize() >= (uint64_t)status.st_size)
        return true;
    AUTO_CLOSE int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    off_t offset = 0;
    ssize_t count = 1;
    while (count > 0)
        count = sendfile(nowhere, file, &offset, INT32_MAX);
    return count == 0;
}

int input_view_open(const struct sandbox_host *host, const char *path)
{
    if (sandbox_host_tier(host) != TIER_NAMESPACES)
        return -1;
    AUTO_CLOSE int mount = mount_read_only(path);
    if (mount < 0 || !behaves_like_copy(mount))
        return -1;
    AUTO_FREE char *link = xasprintf("/proc/self/fd/%d", mount);
    AUTO_CLOSE int view = open(link, O_RDONLY | O_CLOEXEC);
    return view >= 0 && load_into_cache(view) ? fd_take(&view) : -1;
}
