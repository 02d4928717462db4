/* The state that programs inherit. */
#include "sandbox/init/inheritance.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"

rlim_t inheritance_ceiling(int resource)
{
    struct rlimit limit;
    return getrlimit((__rlimit_resource_t)resource, &limit) < 0 ? RLIM_INFINITY : limit.rlim_max;
}

static int set_limit(pid_t pid, int resource, rlim_t value, bool binding)
{
    struct rlimit limit;
    if (prlimit(pid, (__rlimit_resource_t)resource, NULL, &limit) < 0)
        return -1;
    limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
    if (binding)
        limit.rlim_max = limit.rlim_cur;
    return prlimit(pid, (__rlimit_resource_t)resource, &limit, NULL);
}

int inheritance_limit(int resource, rlim_t value, bool binding)
{
    return set_limit(0, resource, value, binding);
}

int inheritance_limit_run(pid_t pid, const struct request *request)
{
    /* RLIMIT_CPU can fire early, so it is only a distant backstop for the supervisor. */
    rlim_t cpu_seconds = (rlim_t)(2 * request->limits.cpu_ns / NS_PER_SECOND + 10);
    rlim_t file_bytes = (rlim_t)(request->prepared_bytes + request->limits.written_bytes + 1);
    if (set_limit(pid, RLIMIT_CPU, cpu_seconds, true) < 0)
        return -1;
    return set_limit(pid, RLIMIT_FSIZE, file_bytes, true);
}

/* Whoever started the judge may have left descriptors open. */
static int close_descriptors(struct error *error)
{
    AUTO(strlist) names = {0};
    if (tree_list("/proc/self/fd", &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        int64_t fd;
        if (text_to_integer(*name, &fd) && fd != CHANNEL_FD)
            close((int)fd);
    }
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (open("/dev/null", O_RDWR) != fd)
            return error_errno(error, "cannot open /dev/null");
    }
    return fcntl(CHANNEL_FD, F_SETFD, FD_CLOEXEC) < 0 ? error_errno(error, "bad channel") : 0;
}

static void reset_signals(void)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
}

/* The settings written this way are refinements, and some hosts have no such files. */
static void try_to_write(const char *path, const char *value)
{
    AUTO_CLOSE int fd = open(path, O_WRONLY | O_CLOEXEC);
    AUTO(error) ignored = {0};
    if (fd >= 0 && fd_write_all(fd, value, strlen(value), &ignored) < 0)
        error_release(&ignored);
}

/* The limits of the shell that started the judge are not those of the problem. Only root can lift a
 * hard one; see shortage_of_rlimit for the others. */
static int lift_limits(void)
{
    static const int resources[] = {RLIMIT_AS,  RLIMIT_DATA,  RLIMIT_STACK,
                                    RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_NPROC};
    const struct rlimit none = {RLIM_INFINITY, RLIM_INFINITY};
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        if (setrlimit((__rlimit_resource_t)resources[i], &none) < 0 &&
            inheritance_limit(resources[i], RLIM_INFINITY, false) < 0)
            return -1;
    }
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){SANDBOX_MOST_OPEN_FILES, SANDBOX_MOST_OPEN_FILES});
    return inheritance_limit(RLIMIT_NOFILE, SANDBOX_MOST_OPEN_FILES, true);
}

int inheritance_prepare(struct error *error)
{
    if (close_descriptors(error) < 0)
        return -1;
    reset_signals();
    umask(022);
    try_to_write("/proc/self/oom_score_adj",
                 "1000"); /* a host short of memory takes programs first */

    /* A limit of 0 does not stop a dump that is piped to a handler, but 1 does, and is too small
     * for a file. Where even that is not permitted, the dump at least holds no memory. */
    try_to_write("/proc/self/coredump_filter", "0");
    setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1});
    if (inheritance_limit(RLIMIT_CORE, 1, true) < 0 || lift_limits() < 0)
        return error_errno(error, "cannot set resource limits");
    return 0;
}
