/* A call that the kernel refuses leaves no trace that we could read. So a shortage is found by
 * trying, or by asking whether it was there and could have mattered. */
#include "sandbox/init/shortage.h"

#include <sched.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/vfs.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "sandbox/init/inheritance.h"

/* A compiler may write far more than it ever does. */
#define AMPLE_DISK_BYTES (64 * MIB)

enum {
    PROBE_STACK_BYTES = 16 * 1024
};

static int do_nothing(void *unused)
{
    (void)unused;
    return 0;
}

/* RLIMIT_NPROC and a control group both count tasks that we cannot see. */
bool shortage_task_fits(void)
{
    static char stack[PROBE_STACK_BYTES] __attribute__((aligned(64)));
    const int flags = CLONE_VM | CLONE_VFORK | CLONE_FILES | CLONE_FS | CLONE_SIGHAND;
    pid_t probe = clone(do_nothing, stack + sizeof stack, flags, NULL);
    return probe > 0 && waitpid(probe, NULL, __WALL) == probe;
}

bool shortage_disk_is_full(const struct scratch *scratch, const struct sandbox_limits *limits)
{
    struct statfs disk;
    if (scratch_is_mounted(scratch) || fstatfs(scratch->fd, &disk) < 0 || disk.f_blocks == 0)
        return false;
    return (disk.f_files > 0 && disk.f_ffree == 0) ||
           (int64_t)disk.f_bavail < MIN(limits->written_bytes, AMPLE_DISK_BYTES) / disk.f_frsize;
}

static bool is_below(int resource, int64_t wanted)
{
    return inheritance_ceiling(resource) < (rlim_t)wanted;
}

bool shortage_cuts_stack(const struct sandbox_limits *limits)
{
    return is_below(RLIMIT_STACK, sandbox_stack_bytes(limits));
}

/* Recursion leaves its pages resident. A huge local array does not, but a program's runtime tells
 * of that, unless it is in another thread. */
static bool may_have_filled_stack(const struct sandbox_usage *usage, struct run_activity activity)
{
    return activity.made_tasks || is_below(RLIMIT_STACK, 2 * usage->memory_bytes);
}

enum sandbox_shortage shortage_of_rlimit(const struct sandbox_limits *limits,
                                         const struct sandbox_usage *usage,
                                         struct run_activity activity)
{
    int signal = usage->ending == ENDED_BY_ITSELF ? usage->signal : 0;
    bool died = signal != 0 || usage->exit_code != 0;
    bool crashed = signal == SIGSEGV || signal == SIGBUS || signal == SIGABRT;
    if (crashed && usage->stack_was_cut && may_have_filled_stack(usage, activity))
        return SHORTAGE_OF_STACK;
    if ((signal == SIGKILL || signal == SIGXCPU) &&
        is_below(RLIMIT_CPU, limits->cpu_ns / NS_PER_SECOND + 1))
        return SHORTAGE_OF_CPU_TIME;
    if ((activity.made_files || signal == SIGXFSZ) && is_below(RLIMIT_FSIZE, limits->written_bytes))
        return SHORTAGE_OF_FILE_SIZE;

    /* Runtimes reserve many times what they touch, and die if they cannot. */
    int64_t reserved_bytes = died ? INT64_MAX : limits->memory_bytes;
    if (is_below(RLIMIT_AS, reserved_bytes) || is_below(RLIMIT_DATA, reserved_bytes))
        return SHORTAGE_OF_ADDRESS_SPACE;
    if (died && is_below(RLIMIT_NOFILE, SANDBOX_MOST_OPEN_FILES))
        return SHORTAGE_OF_OPEN_FILES;
    return SHORTAGE_NONE;
}
