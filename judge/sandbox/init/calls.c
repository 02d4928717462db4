/* Rulings on new processes and threads, on signals and on files. See seccomp_unotify(2).
 *
 * A call is let through only on the strength of its registers, which the program cannot change
 * while it waits. Those that name a file are carried out on its behalf instead. */
#include "sandbox/init/calls.h"

#include <errno.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "sandbox/init/attributes.h"
#include "sandbox/init/census.h"
#include "sandbox/init/peek.h"
#include "sandbox/init/shortage.h"
#include "sandbox/init/temporary.h"
#include "sandbox/protocol.h"

/* A ruling is this, or the errno that the call gets, or 0 for a call that we have carried out. */
enum {
    LET_THROUGH = -1
};

/* How long a granted process may take to appear in /proc. */
#define SETTLING_NS (2 * NS_PER_MS)

/* Grants are counted, but exits are not, so the counts are checked before anything is refused. */
static void recount(struct calls *calls)
{
    int64_t start_ns = clock_now_ns();
    int64_t unsettled_ns = calls->last_grant_ns + SETTLING_NS - start_ns;
    if (unsettled_ns > 0) {
        const struct timespec pause = ns_to_timespec(unsettled_ns);
        nanosleep(&pause, NULL);
    }
    AUTO(census) census = {0};
    census_take(&census, calls->leader, calls->forked);
    calls->more_processes = (int)census.members.count - 1;
    calls->more_threads = census.threads - (int)census.members.count;
    calls->recounting_ns += clock_now_ns() - start_ns;
}

static int grant(struct calls *calls, int *count, int most)
{
    if (*count >= most && most > 0)
        recount(calls);
    if (*count >= most)
        return EAGAIN;
    if (!calls->overlooks_shortage && !shortage_task_fits())
        calls->shortage = SHORTAGE_OF_TASKS;
    ++*count;
    calls->last_grant_ns = clock_now_ns();
    return LET_THROUGH;
}

static int rule_on_clone(struct calls *calls, uint64_t flags)
{
    if (flags & CLONE_FORBIDDEN_FLAGS)
        return EPERM;
    if (flags & CLONE_THREAD)
        return grant(calls, &calls->more_threads, SANDBOX_MOST_THREADS - 1);
    int ruling = grant(calls, &calls->more_processes, calls->processes - 1);
    calls->forked |= ruling == LET_THROUGH;
    calls->process_denied |= ruling != LET_THROUGH;
    return ruling;
}

/* TARGET is a process, a thread or, as kill(2) has it, a group. */
static int rule_on_signal(const struct calls *calls, pid_t target)
{
    if (target <= 0)
        return target == 0 || target == -calls->leader ? LET_THROUGH : EPERM;
    pid_t group = getpgid(target);
    if (group < 0)
        return ESRCH;
    return group == calls->leader ? LET_THROUGH : EPERM;
}

/* A call that waits for our ruling can be interrupted by a signal, which fork never is otherwise.
 * A shell that starts a pipeline would fail whenever the first command ends at once. So we add
 * SA_RESTART to every handler of SIGCHLD, in the C library's private copy of the request. A program
 * may count on an alarm to interrupt it, so that handler is changed only on request. */
static void make_handler_restart(struct calls *calls, const struct seccomp_notif *call)
{
    pid_t caller = (pid_t)call->pid;
    uint64_t action_address = call->data.args[1];
#ifdef __mips__
    unsigned int flags;
    uint64_t flags_address = action_address;
#else
    unsigned long flags;
    uint64_t flags_address = action_address + sizeof(sighandler_t);
#endif
    if (action_address == 0 || peek(caller, flags_address, &flags, sizeof flags) != sizeof flags)
        return;
    bool is_alarm = call->data.args[0] == SIGALRM;
    calls->alarm_interrupts |= is_alarm && !(flags & SA_RESTART);
    if (is_alarm && !calls->alarms_restart)
        return;
    flags |= SA_RESTART;
    poke(caller, flags_address, &flags, sizeof flags);
}

static int rule_on(struct calls *calls, const struct seccomp_notif *call)
{
    switch (call->data.nr) {
#ifdef SYS_fork
    case SYS_fork:
#endif
#ifdef SYS_vfork
    case SYS_vfork:
#endif
    case SYS_clone:
        return rule_on_clone(
            calls, call->data.nr == SYS_clone ? call->data.args[CLONE_FLAGS_ARGUMENT] : 0);
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
    case SYS_rt_sigqueueinfo:
    case SYS_rt_tgsigqueueinfo:
        return rule_on_signal(calls, (pid_t)call->data.args[0]);
    case SYS_sched_getaffinity:
    case SYS_sched_setaffinity:
        return LET_THROUGH; /* they come here only so that the program gets its cores first */
    case SYS_lseek:         /* runtimes ask where they are, and do without an answer */
        calls->sought_output |= call->data.args[1] != 0 || call->data.args[2] != SEEK_CUR;
        return LET_THROUGH;
    case SYS_pwrite64:
    case SYS_ftruncate:
    case SYS_fsync:
    case SYS_fdatasync:
        calls->sought_output = true;
        return LET_THROUGH;
    case SYS_rt_sigaction:
        make_handler_restart(calls, call);
        return LET_THROUGH;
    default:
        return attributes_change(call, calls->scratch);
    }
}

static bool makes_file(const struct seccomp_notif *call)
{
    switch (call->data.nr) {
#ifdef SYS_open
    case SYS_open:
    case SYS_creat:
    case SYS_mkdir:
    case SYS_mknod:
#endif
    case SYS_openat:
    case SYS_mkdirat:
    case SYS_mknodat:
        return true;
    default:
        return false;
    }
}

/* Returns the number that the caller has for a stand-in, or -1 if it gets none. */
static int offer_stand_in(struct calls *calls, const struct seccomp_notif *call, int listener)
{
    calls->made_files = true;
    AUTO_CLOSE int file = temporary_stand_in(call, calls->scratch, &calls->shortage);
    struct seccomp_notif_addfd offer = {.id = call->id, .srcfd = (__u32)file};
    return file < 0 ? -1 : ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &offer);
}

void calls_answer(struct calls *calls, int listener)
{
    /* Any of these ioctls fails if the caller has been interrupted or killed meanwhile. */
    struct seccomp_notif call = {0};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) < 0)
        return;
    struct seccomp_notif_resp response = {.id = call.id};
    int ruling = makes_file(&call) ? LET_THROUGH : rule_on(calls, &call);
    int stand_in = makes_file(&call) ? offer_stand_in(calls, &call, listener) : -1;
    if (stand_in >= 0)
        response.val = stand_in;
    else if (ruling == LET_THROUGH)
        response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    else
        response.error = -ruling;
    ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}
