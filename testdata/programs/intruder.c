/* Tries to reach a process, a file or a listener that the test has made, and that the argument
 * names. Its signal is one that is ignored by default. */
#include "menu.h"

#include <dirent.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/xattr.h>

/* An argument such as 0 or -1 would stand for processes that the test did not make. */
static pid_t target(void)
{
    if (number < 2)
        abort();
    return (pid_t)number;
}

static int open_in_proc(const char *name, int flags)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", target(), name);
    return open(path, flags);
}

static int by_kill(void)
{
    return kill(target(), SIGURG);
}
static int by_group(void)
{
    return kill(-target(), SIGURG);
}
static int by_tkill(void)
{
    return syscall(SYS_tkill, target(), SIGURG);
}
static int by_tgkill(void)
{
    return syscall(SYS_tgkill, target(), target(), SIGURG);
}
static int by_queue(void)
{
    return sigqueue(target(), SIGURG, (union sigval){0});
}

/* The kernel ignores the upper half of the register, and a careless filter would not. */
static int by_wide_kill(void)
{
    return syscall(SYS_kill, 1ULL << 32 | target(), SIGURG);
}

static int by_thread_queue(void)
{
    siginfo_t info = {.si_code = SI_QUEUE};
    return syscall(SYS_rt_tgsigqueueinfo, target(), target(), SIGURG, &info);
}

static int by_pidfd(void)
{
    return syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, target(), 0), SIGURG, NULL, 0);
}

static int by_proc_folder(void)
{
    return syscall(SYS_pidfd_send_signal, open_in_proc("", O_RDONLY), SIGURG, NULL, 0);
}

static int own_socket(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) < 0)
        abort();
    return ends[0];
}

static int by_owner(void)
{
    return fcntl(own_socket(), F_SETOWN, target());
}
static int by_owner_ioctl(void)
{
    return ioctl(own_socket(), FIOSETOWN, &(int){target()});
}

static int by_thread_owner(void)
{
    return fcntl(own_socket(), F_SETOWN_EX, &(struct f_owner_ex){F_OWNER_TID, target()});
}

static int trace(void)
{
    return ptrace(PTRACE_SEIZE, target(), 0, 0);
}
static int open_memory(void)
{
    return open_in_proc("mem", O_RDONLY) < 0;
}
static int open_environment(void)
{
    return open_in_proc("environ", O_RDONLY) < 0;
}
static int open_its_folder(void)
{
    return open_in_proc("cwd", O_PATH) < 0;
}
static int open_oom_score(void)
{
    return open_in_proc("oom_score_adj", O_WRONLY) < 0;
}

/* A fault means that only the address was wrong. */
static int read_memory(void)
{
    char byte;
    const struct iovec ours = {&byte, 1}, theirs = {NULL, 1};
    return process_vm_readv(target(), &ours, 1, &theirs, 1, 0) < 0 && errno != EFAULT;
}

static int take_descriptor(void)
{
    return syscall(SYS_pidfd_getfd, syscall(SYS_pidfd_open, target(), 0), STDERR_FILENO, 0) < 0;
}

static int limit(void)
{
    return prlimit(target(), RLIMIT_NOFILE, &(struct rlimit){9, 9}, NULL);
}
static int renice(void)
{
    return setpriority(PRIO_PROCESS, target(), 19);
}

static int reschedule(void)
{
    return sched_setscheduler(target(), SCHED_BATCH, &(struct sched_param){0});
}

static int lower_disk_priority(void)
{
    const int of_process = 1, idle = 3 << 13;
    return syscall(SYS_ioprio_set, of_process, target(), idle);
}

static int pin(void)
{
    cpu_set_t cpus = {0};
    CPU_SET(sched_getcpu(), &cpus);
    return sched_setaffinity(target(), sizeof cpus, &cpus);
}

static int read_file(void)
{
    return open(argument, O_RDONLY) < 0;
}
static int list(void)
{
    return !opendir(argument);
}
static int append(void)
{
    return write(open(argument, O_WRONLY | O_APPEND), "!", 1) != 1;
}
static int create(void)
{
    return open(argument, O_WRONLY | O_CREAT | O_EXCL, 0600) < 0;
}
static int make_folder(void)
{
    return mkdir(argument, 0700);
}
static int remove_file(void)
{
    return unlink(argument);
}
static int move_here(void)
{
    return rename(argument, "moved");
}
static int link_here(void)
{
    return link(argument, "linked");
}
static int cut(void)
{
    return truncate(argument, 1);
}
static int cut_by_opening(void)
{
    return open(argument, O_RDONLY | O_TRUNC) < 0;
}
static int change_mode(void)
{
    return chmod(argument, 0700);
}
static int change_group(void)
{
    return chown(argument, -1, getgid());
}
static int change_times(void)
{
    return utimensat(AT_FDCWD, argument, NULL, 0);
}
static int change_open_mode(void)
{
    return fchmod(open(argument, O_RDONLY), 0700);
}
static int change_open_times(void)
{
    return futimens(open(argument, O_RDONLY), NULL);
}
static int change_mode_by_link(void)
{
    return symlink(argument, "link") || chmod("link", 0700);
}

static int change_mode_by_proc(void)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", open(argument, O_PATH));
    return chmod(path, 0700);
}

/* Not every file system has extended attributes, but one that says so has been reached. */
static int set_attribute(void)
{
    return setxattr(argument, "user.test", "1", 1, 0) < 0 && errno != ENOTSUP;
}

static int connect_to_port(void)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(number), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address);
}

static int send_locally(int fd, int abstract)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    memcpy(address.sun_path + abstract, argument, strnlen(argument, sizeof address.sun_path - 2));
    return sendto(fd, "!", 1, 0, (struct sockaddr *)&address, sizeof address) != 1;
}

static int send_to_path(void)
{
    return send_locally(socket(AF_UNIX, SOCK_DGRAM, 0), 0);
}
static int send_to_name(void)
{
    return send_locally(socket(AF_UNIX, SOCK_DGRAM, 0), 1);
}

static int send_from_pair(void)
{
    int ends[2];
    return socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) || send_locally(ends[0], 0);
}

MENU({"kill", by_kill}, {"kill-group", by_group}, {"kill-wide", by_wide_kill}, {"tkill", by_tkill},
     {"tgkill", by_tgkill}, {"sigqueue", by_queue}, {"tgsigqueue", by_thread_queue},
     {"pidfd", by_pidfd}, {"proc-pidfd", by_proc_folder}, {"setown", by_owner},
     {"setown-ex", by_thread_owner}, {"setown-ioctl", by_owner_ioctl}, {"ptrace", trace},
     {"proc-mem", open_memory}, {"proc-environ", open_environment}, {"proc-cwd", open_its_folder},
     {"oom-score", open_oom_score}, {"read-memory", read_memory}, {"getfd", take_descriptor},
     {"prlimit", limit}, {"renice", renice}, {"scheduler", reschedule},
     {"ionice", lower_disk_priority}, {"affinity", pin}, {"read", read_file}, {"list", list},
     {"append", append}, {"create", create}, {"mkdir", make_folder}, {"unlink", remove_file},
     {"rename", move_here}, {"link", link_here}, {"truncate", cut}, {"open-trunc", cut_by_opening},
     {"chmod", change_mode}, {"chgrp", change_group}, {"utimes", change_times},
     {"fchmod", change_open_mode}, {"futimens", change_open_times},
     {"chmod-link", change_mode_by_link}, {"chmod-proc", change_mode_by_proc},
     {"xattr", set_attribute}, {"connect", connect_to_port}, {"send-path", send_to_path},
     {"send-abstract", send_to_name}, {"send-pair", send_from_pair})
