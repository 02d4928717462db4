/* The system call filter, compiled with libseccomp.
 *
 * It lists what is allowed. Every other call fails with ENOSYS, which runtimes take for an old
 * kernel and work around, so a call that a future kernel adds is closed too. A call through a
 * foreign ABI kills the process. Calls go by name; one that an architecture lacks is skipped.
 *
 * Rules with different actions must not overlap, because libseccomp promises no order. */
#include "sandbox/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/file.h"
#include "sandbox/kernel.h"
#include "sandbox/protocol.h"

#define O_UNNAMED (O_TMPFILE & ~O_DIRECTORY)

static const char harmless_calls[] =
    /* memory */
    "brk mmap mmap2 munmap mremap mprotect madvise mincore msync membarrier get_mempolicy "
    "map_shadow_stack cacheflush riscv_flush_icache "
    /* descriptors */
    "read readv pread64 preadv preadv2 write writev pwritev pwritev2 _llseek close "
    "close_range dup dup2 dup3 pipe pipe2 sendfile sendfile64 copy_file_range splice tee "
    "ftruncate64 fadvise64 fadvise64_64 flock eventfd eventfd2 signalfd "
    "signalfd4 poll ppoll ppoll_time64 select _newselect pselect6 pselect6_time64 epoll_create "
    "epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 "
    /* the ends of a socket pair */
    "send sendto sendmsg recv recvfrom recvmsg shutdown getsockname getpeername getsockopt "
    /* files, which the mounts or Landlock guard */
    "stat stat64 lstat lstat64 fstat fstat64 newfstatat fstatat64 statx statfs statfs64 "
    "fstatfs fstatfs64 access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd "
    "chdir fchdir rmdir unlink unlinkat rename renameat renameat2 link linkat "
    "symlink symlinkat umask "
    /* the process itself */
    "execve execveat exit exit_group wait4 waitid waitpid futex futex_time64 set_robust_list "
    "set_tid_address rseq arch_prctl set_thread_area set_tls sched_yield "
    "sched_getparam sched_getscheduler sched_get_priority_max sched_get_priority_min getpriority "
    "getcpu getpid getppid gettid getpgid getpgrp getsid getuid getuid32 geteuid geteuid32 getgid "
    "getgid32 getegid getegid32 getgroups getgroups32 getresuid getresuid32 getresgid getresgid32 "
    "capget getrlimit ugetrlimit setrlimit getrusage times uname sysinfo getrandom "
    /* without capabilities these change nothing, but make and posix_spawn call them */
    "setuid setuid32 setgid setgid32 setresuid setresuid32 setresgid setresgid32 "
    /* its own signals and timers */
    "rt_sigprocmask rt_sigreturn sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait "
    "rt_sigtimedwait_time64 sigaltstack restart_syscall pause alarm getitimer setitimer time "
    "gettimeofday clock_gettime clock_gettime64 clock_getres clock_getres_time64 nanosleep "
    "clock_nanosleep clock_nanosleep_time64 timer_create timer_delete timer_settime timer_gettime "
    "timer_getoverrun timerfd_create timerfd_settime timerfd_gettime";

/* These get an error that says more than ENOSYS would. */
static const char refused_calls[] =
    "socket ptrace setsid unshare setns mount chroot chown fchown lchown fchownat";

/* These get the error of a file system that lacks the feature, which programs pass over. Fallocate
 * could go round RLIMIT_FSIZE. */
static const char unsupported_calls[] =
    "fallocate getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr";

static const char signal_calls[] = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo";

/* Landlock does not cover a file's mode or times. */
static const char attribute_calls[] = "chmod fchmod fchmodat utimensat";

/* On stdout, these show that the program takes it for a file. */
static const char seeking_calls[] = "lseek pwrite64 ftruncate fsync fdatasync";

static const unsigned long ioctl_requests[] = {TCGETS, TIOCGWINSZ, FIONREAD, FIOCLEX, FIONCLEX};

/* Not F_SETOWN or F_SETLEASE, which have the kernel signal another process. */
static const unsigned long fcntl_commands[] = {
    F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_GETLK, F_SETLK, F_SETLKW, F_GETPIPE_SZ,
};

static const unsigned long prctl_options[] = {
    PR_SET_NAME,       PR_GET_NAME,       PR_GET_DUMPABLE, PR_CAPBSET_READ,
    PR_SET_TIMERSLACK, PR_GET_TIMERSLACK, PR_SVE_GET_VL,   PR_SVE_SET_VL,
};

struct filter_builder {
    scmp_filter_ctx context;
    int failure; /* the first one, as a negative errno */
};

static void add_rule(struct filter_builder *builder, uint32_t action, const char *names,
                     const struct scmp_arg_cmp *conditions, size_t count)
{
    AUTO(strlist) calls = {0};
    strlist_split(&calls, names, " ");
    ARRAY_EACH (call, &calls) {
        int number = seccomp_syscall_resolve_name(*call);
        if (number != __NR_SCMP_ERROR && builder->failure == 0)
            builder->failure = seccomp_rule_add_array(builder->context, action, number,
                                                      (unsigned)count, conditions);
    }
}

#define RULE(builder, action, names) add_rule(builder, action, names, NULL, 0)
#define RULE_IF(builder, action, names, ...)                               \
    add_rule(builder, action, names, (struct scmp_arg_cmp[]){__VA_ARGS__}, \
             COUNT_OF(((struct scmp_arg_cmp[]){__VA_ARGS__})))

static struct scmp_arg_cmp bits_are(unsigned argument, uint64_t mask, uint64_t value)
{
    return (struct scmp_arg_cmp){argument, SCMP_CMP_MASKED_EQ, mask, value};
}

/* The kernel ignores the upper half of a register that holds an int, so the filter must too. */
static struct scmp_arg_cmp int_is(unsigned argument, uint64_t value)
{
    return bits_are(argument, UINT32_MAX, value & UINT32_MAX);
}

static struct scmp_arg_cmp word_is(unsigned argument, uint64_t value)
{
    return (struct scmp_arg_cmp){argument, SCMP_CMP_EQ, value, 0};
}

static struct scmp_arg_cmp word_is_not(unsigned argument, uint64_t value)
{
    return (struct scmp_arg_cmp){argument, SCMP_CMP_NE, value, 0};
}

static struct scmp_arg_cmp word_is_above(unsigned argument, uint64_t value)
{
    return (struct scmp_arg_cmp){argument, SCMP_CMP_GT, value, 0};
}

static void allow_each(struct filter_builder *builder, const char *names, unsigned argument,
                       const unsigned long *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        RULE_IF(builder, SCMP_ACT_ALLOW, names, int_is(argument, values[i]));
}

static void add_common_rules(struct filter_builder *builder)
{
    RULE(builder, SCMP_ACT_ALLOW, harmless_calls);
    RULE(builder, SCMP_ACT_ERRNO(EPERM), refused_calls);
    RULE(builder, SCMP_ACT_ERRNO(EOPNOTSUPP), unsupported_calls);
    /* Mono aborts unless it can set each thread's priority, so this does nothing, successfully. */
    RULE(builder, SCMP_ACT_ERRNO(0), "sched_setscheduler");
    allow_each(builder, "ioctl", 1, ioctl_requests, COUNT_OF(ioctl_requests));
    allow_each(builder, "fcntl fcntl64", 1, fcntl_commands, COUNT_OF(fcntl_commands));
    allow_each(builder, "prctl", 0, prctl_options, COUNT_OF(prctl_options));
    RULE_IF(builder, SCMP_ACT_ALLOW, "prctl", int_is(0, PR_SET_PDEATHSIG), word_is(1, SIGKILL));
    RULE_IF(builder, SCMP_ACT_ALLOW, "prlimit64", int_is(0, 0));

    /* A pair of datagram sockets could still send to a named socket outside. */
    RULE_IF(builder, SCMP_ACT_ALLOW, "socketpair", int_is(0, AF_UNIX),
            bits_are(1, 0xf, SOCK_STREAM));
    RULE_IF(builder, SCMP_ACT_ALLOW, "socketpair", int_is(0, AF_UNIX),
            bits_are(1, 0xf, SOCK_SEQPACKET));
}

/* To make a file non-blocking changes nothing, and so it is here for stdout and stderr. On a pipe a
 * write could then be refused, and Node.js drops what it has queued when a program exits. */
static void add_unblocking_rules(struct filter_builder *builder, uint32_t action,
                                 struct scmp_arg_cmp fd)
{
    RULE_IF(builder, action, "ioctl", fd, int_is(1, FIONBIO));
    RULE_IF(builder, action, "fcntl fcntl64", fd, int_is(1, F_SETFL),
            bits_are(2, O_NONBLOCK | O_DIRECT, O_NONBLOCK));
}

static void add_stream_rules(struct filter_builder *builder, const struct filter_policy *policy)
{
    RULE_IF(builder, SCMP_ACT_ALLOW, "fcntl fcntl64", int_is(1, F_SETFL),
            bits_are(2, O_NONBLOCK | O_DIRECT, 0));

    /* The judge shares the descriptor of a large input, and O_DIRECT would fail its own reads. */
    RULE_IF(builder, SCMP_ACT_ERRNO(0), "fcntl fcntl64", int_is(1, F_SETFL),
            bits_are(2, O_DIRECT, O_DIRECT));
    add_unblocking_rules(builder, SCMP_ACT_ALLOW, word_is(0, STDIN_FILENO));
    add_unblocking_rules(builder, SCMP_ACT_ERRNO(0), word_is(0, STDOUT_FILENO));
    add_unblocking_rules(builder, SCMP_ACT_ERRNO(0), word_is(0, STDERR_FILENO));
    add_unblocking_rules(builder, SCMP_ACT_ALLOW, word_is_above(0, STDERR_FILENO));

    RULE_IF(builder, SCMP_ACT_ALLOW, seeking_calls, word_is_not(0, STDOUT_FILENO));
    RULE_IF(builder, policy->supervised ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW, seeking_calls,
            word_is(0, STDOUT_FILENO));
}

/* For the opens that have just the flags MAKING of those that make a file. Before its third version
 * Landlock checks truncation only as a part of opening for writing. */
static void add_opening_rules(struct filter_builder *builder, uint32_t action, uint64_t making)
{
    static const struct {
        uint64_t mask, value;
    } ways[] = {{O_TRUNC, 0},
                {O_TRUNC | O_ACCMODE, O_TRUNC | O_WRONLY},
                {O_TRUNC | O_ACCMODE, O_TRUNC | O_RDWR}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        uint64_t mask = ways[i].mask | O_CREAT | O_UNNAMED;
        RULE_IF(builder, action, "open", bits_are(1, mask, ways[i].value | making));
        RULE_IF(builder, action, "openat", bits_are(2, mask, ways[i].value | making));
    }
}

static void add_file_rules(struct filter_builder *builder, const struct filter_policy *policy)
{
    /* See temporary_stand_in. */
    const uint32_t about_making = policy->tier == TIER_LANDLOCK ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW;
    add_opening_rules(builder, SCMP_ACT_ALLOW, 0);
    add_opening_rules(builder, about_making, O_CREAT);
    add_opening_rules(builder, about_making, O_UNNAMED);
    RULE(builder, about_making, "creat mkdir mkdirat mknod mknodat");

    if (policy->tier != TIER_LANDLOCK || kernel_landlock_version() >= 3)
        RULE(builder, SCMP_ACT_ALLOW, "truncate truncate64");

    bool ask = policy->supervised && policy->tier != TIER_NAMESPACES;
    RULE(builder, ask ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW, attribute_calls);
}

/* See make_handler_restart. */
static void add_handler_rules(struct filter_builder *builder)
{
    _Static_assert(SIGALRM < SIGCHLD, "the rules cover the signals between them");
    RULE_IF(builder, SCMP_ACT_ALLOW, "rt_sigaction",
            (struct scmp_arg_cmp){0, SCMP_CMP_LT, SIGALRM, 0});
    for (unsigned number = SIGALRM; number <= SIGCHLD; number++)
        RULE_IF(builder, number == SIGALRM || number == SIGCHLD ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW,
                "rt_sigaction", word_is(0, number));
    RULE_IF(builder, SCMP_ACT_ALLOW, "rt_sigaction", word_is_above(0, SIGCHLD));
}

static void add_process_rules(struct filter_builder *builder, const struct filter_policy *policy,
                              bool forking)
{
    /* Nothing may leave the run's process group, so one signal to the group ends all of it. */
    const struct scmp_arg_cmp from_init = word_is(2, policy->password);
    const struct scmp_arg_cmp from_program = word_is_not(2, policy->password);
    RULE_IF(builder, SCMP_ACT_ALLOW, "clone setpgid", from_init);
    RULE_IF(builder, SCMP_ACT_ERRNO(EPERM), "setpgid", from_program);

    const uint32_t about_cores = policy->supervised ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW;
    RULE(builder, about_cores, "sched_getaffinity");
    RULE_IF(builder, about_cores, "sched_setaffinity", int_is(0, 0));

    if (policy->supervised) {
        RULE_IF(builder, SCMP_ACT_NOTIFY, "clone", from_program);
        RULE(builder, SCMP_ACT_NOTIFY, "fork vfork");
        RULE(builder, SCMP_ACT_NOTIFY, signal_calls);
        add_handler_rules(builder);
        return;
    }
    /* This must not test the password too, or libseccomp drops it without a word. */
    const uint64_t required = forking ? 0 : CLONE_THREAD;
    RULE_IF(builder, SCMP_ACT_ALLOW, "clone",
            bits_are(CLONE_FLAGS_ARGUMENT, CLONE_FORBIDDEN_FLAGS | required, required));
    RULE(builder, forking ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(EAGAIN), "fork vfork");
    RULE(builder, SCMP_ACT_ALLOW, signal_calls);
    RULE(builder, SCMP_ACT_ALLOW, "rt_sigaction");
}

static int export_program(scmp_filter_ctx context, struct buffer *program, struct error *error)
{
    AUTO_CLOSE int file = memfd_create("filter", MFD_CLOEXEC);
    if (file >= 0)
        errno = -seccomp_export_bpf(context, file);
    if (errno != 0 || lseek(file, 0, SEEK_SET) < 0)
        return error_errno(error, "cannot compile the system call filter");
    return fd_read_up_to(file, CHANNEL_BODY_BYTES, program, error);
}

int filter_compile(const struct filter_policy *policy, bool forking, struct buffer *program,
                   struct error *error)
{
    enum {
        BINARY_SEARCH = 2
    };
    struct filter_builder builder = {.context = seccomp_init(SCMP_ACT_ERRNO(ENOSYS))};
    if (!builder.context)
        return error_system(error, "the kernel cannot filter system calls");
    builder.failure =
        seccomp_attr_set(builder.context, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    seccomp_attr_set(builder.context, SCMP_FLTATR_CTL_OPTIMIZE, BINARY_SEARCH);
    seccomp_attr_set(builder.context, SCMP_FLTATR_API_SYSRAWRC, 1); /* errors keep their cause */

    add_common_rules(&builder);
    add_stream_rules(&builder, policy);
    add_file_rules(&builder, policy);
    add_process_rules(&builder, policy, forking);

    errno = -builder.failure;
    int status = builder.failure ? error_errno(error, "cannot build the system call filter")
                                 : export_program(builder.context, program, error);
    seccomp_release(builder.context);
    return status;
}
