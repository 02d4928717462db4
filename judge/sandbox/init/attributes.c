/* Changes a file's attributes on a program's behalf.
 *
 * The file is opened once, and both the check and the change go through that descriptor, so the
 * program gains nothing by moving links or rewriting the path meanwhile. */
#include "sandbox/init/attributes.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "sandbox/init/peek.h"

/* A call's arguments, in the form of fchmodat and utimensat. */
struct attribute_change {
    pid_t caller;
    int folder;
    uint64_t path_address; /* 0 stands for FOLDER itself */
    int open_flags;
    bool of_times;
    uint64_t value; /* the mode, or the address of the times */
};

static bool decode(const struct seccomp_notif *call, struct attribute_change *change)
{
    const __u64 *args = call->data.args;
    *change = (struct attribute_change){.caller = (pid_t)call->pid,
                                        .folder = (int)args[0],
                                        .path_address = args[1],
                                        .value = args[2]};
    switch (call->data.nr) {
#ifdef SYS_chmod
    case SYS_chmod:
        change->folder = AT_FDCWD;
        change->path_address = args[0];
        change->value = args[1];
        return true;
#endif
    case SYS_fchmod:
        change->path_address = 0;
        change->value = args[1];
        return true;
    case SYS_utimensat:
        change->of_times = true;
        change->open_flags = args[3] & AT_SYMLINK_NOFOLLOW ? O_NOFOLLOW : 0;
        return true;
    default:
        return call->data.nr == SYS_fchmodat;
    }
}

/* The C library reaches a file through /proc/self when it must not follow a link. */
static char *as_meant_by(pid_t caller, const char *path)
{
    static const char self[] = "/proc/self/";
    return text_starts_with(path, self) ? xasprintf("/proc/%d/%s", caller, path + strlen(self))
                                        : xstrdup(path);
}

static int open_subject(const struct attribute_change *change)
{
    AUTO_FREE char *start = peek_folder(change->caller, change->folder);
    if (change->path_address == 0)
        return open(start, O_PATH | O_CLOEXEC);

    AUTO_FREE char *path = xcalloc(PATH_MAX + 1, 1);
    if (peek(change->caller, change->path_address, path, PATH_MAX) < 0)
        return -1;
    AUTO_FREE char *whole =
        path[0] == '/' ? as_meant_by(change->caller, path) : path_join(start, path);
    return open(whole, O_PATH | O_CLOEXEC | change->open_flags);
}

static int change_times(const struct attribute_change *change, const char *subject)
{
    struct timespec times[2];
    if (change->value == 0)
        return utimensat(AT_FDCWD, subject, NULL, 0);
    errno = EFAULT;
    if (peek(change->caller, change->value, times, sizeof times) != sizeof times)
        return -1;
    return utimensat(AT_FDCWD, subject, times, 0);
}

int attributes_change(const struct seccomp_notif *call, struct scratch *scratch)
{
    struct attribute_change change;
    if (!decode(call, &change))
        return ENOSYS;
    AUTO_CLOSE int fd = open_subject(&change);
    if (fd < 0)
        return errno;

    AUTO_FREE char *subject = xasprintf("/proc/self/fd/%d", fd);
    AUTO_FREE char *place = xcalloc(PATH_MAX + 1, 1);
    if (readlink(subject, place, PATH_MAX) < 0 || !path_within(place, scratch->path))
        return EPERM;
    scratch->touched |= change.of_times && text_equal(place, scratch->path);
    int status = change.of_times ? change_times(&change, subject)
                                 : chmod(subject, (mode_t)change.value & ACCESSPERMS);
    return status < 0 ? errno : 0;
}
