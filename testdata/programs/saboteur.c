/* Runs a command, and spoils one of its writes. Its children are left alone.
 *
 * Usage: saboteur once|always|kill NUMBER COMMAND...
 *
 * A write is any call that makes, fills, syncs or renames a file or a folder, and they are counted
 * from 1 over all the command's threads. That write fails as on a full disk, or it and all later
 * ones do, or the command is killed just before it. The last line on stderr gives the count. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FAILED = 99 };

#define WATCH(call)                                  \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), \
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF)

static struct sock_filter rules[] = {
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
    WATCH(SYS_write), WATCH(SYS_writev), WATCH(SYS_pwrite64), WATCH(SYS_sendfile),
    WATCH(SYS_fsync), WATCH(SYS_fdatasync), WATCH(SYS_syncfs),
    WATCH(SYS_mkdirat), WATCH(SYS_renameat), WATCH(SYS_renameat2),
#ifdef SYS_mkdir
    WATCH(SYS_mkdir), WATCH(SYS_rename),
#endif
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 3),
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
    BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_CREAT, 0, 1),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
};

static int listener = -1;
static pid_t victim = -1;

/* A filter binds one thread and its offspring, so the main thread stays free to write. */
static void *start_victim(void *command)
{
    const struct sock_fprog program = {sizeof rules / sizeof *rules, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0)
        listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                           &program);
    if (listener >= 0 && (victim = fork()) == 0) {
        execvp(*(char **)command, command);
        _exit(FAILED);
    }
    return NULL;
}

/* A full disk does not fail a write to a pipe or the like, and the test must see stderr. */
static bool counts(const struct seccomp_notif *call)
{
    char path[64];
    struct stat status;
    snprintf(path, sizeof path, "/proc/%d/task/%u", victim, call->pid);
    if (stat(path, &status) < 0)
        return false;
    if (call->data.nr != SYS_write && call->data.nr != SYS_writev)
        return true;
    int fd = (int)call->data.args[0];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", victim, fd);
    return fd != STDERR_FILENO && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

int main(int argc, char **argv)
{
    pthread_t thread;
    if (argc < 4 || pthread_create(&thread, NULL, start_victim, argv + 3) != 0 ||
        pthread_join(thread, NULL) != 0 || victim < 0) {
        fputs("saboteur: cannot watch system calls here\n", stderr);
        return FAILED;
    }
    const char *mode = argv[1];
    const long number = atol(argv[2]);
    long count = 0;

    /* What a killed command leaves still needs answers, so this goes on until all have ended. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    struct pollfd source = {.fd = listener, .events = POLLIN};
    int outcome = FAILED;
    for (pid_t ended = 0; ended >= 0;) {
        struct seccomp_notif call = {0};
        if (poll(&source, 1, 2) > 0 && (source.revents & POLLIN) &&
            ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) == 0) {
            struct seccomp_notif_resp answer = {.id = call.id};
            bool struck = counts(&call) &&
                          (++count == number || (count > number && strcmp(mode, "always") == 0));
            if (struck && strcmp(mode, "kill") == 0)
                kill(victim, SIGKILL);
            if (struck)
                answer.error = -ENOSPC;
            else
                answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
            ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
        }
        int status;
        if ((ended = waitpid(-1, &status, WNOHANG)) == victim)
            outcome = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    fprintf(stderr, "saboteur: %ld writes\n", count);
    return outcome;
}
