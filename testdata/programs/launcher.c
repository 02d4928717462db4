/* Runs a command as a poorer host would, or keeps count of the processes that it leaves.
 *
 * Usage: launcher MODE COMMAND...
 *
 *   no-landlock  The kernel seems to lack Landlock.
 *   no-seccomp   It seems to lack system call filters.
 *   no-kcmp      Processes cannot be compared, as in many containers.
 *   supervised   The command is under a filter that has a listener already, as in WSL.
 *   adopt        The command leads a session, as a job in a terminal does. The launcher exits only
 *                when every descendant has, and names on stderr those that outlived the command. */
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    FAILED = 99
};

static int filter(unsigned call, unsigned action, unsigned flags)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, action),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog program = {sizeof rules / sizeof *rules, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) < 0)
        return -1;
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
}

static int become(char **command)
{
    execvp(command[0], command);
    perror(command[0]);
    return FAILED;
}

static int adopt(char **command)
{
    pid_t child = prctl(PR_SET_CHILD_SUBREAPER, 1) < 0 ? -1 : fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL); /* a shell ignores it for a command in the background */
        setsid();
        _exit(become(command));
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return FAILED;
    for (pid_t orphan; (orphan = wait(NULL)) > 0;)
        fprintf(stderr, "launcher: %d outlived the command\n", orphan);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int main(int argc, char **argv)
{
    const char *mode = argc > 2 ? argv[1] : "";
    int status = -1;
    errno = EINVAL;
    if (strcmp(mode, "adopt") == 0)
        return adopt(argv + 2);
    if (strcmp(mode, "no-landlock") == 0)
        status = filter(SYS_landlock_create_ruleset, SECCOMP_RET_ERRNO | ENOSYS, 0);
    if (strcmp(mode, "no-seccomp") == 0)
        status = filter(SYS_seccomp, SECCOMP_RET_ERRNO | ENOSYS, 0);
    if (strcmp(mode, "no-kcmp") == 0)
        status = filter(SYS_kcmp, SECCOMP_RET_ERRNO | EPERM, 0);
    if (strcmp(mode, "supervised") == 0) {
        /* A listener counts only while it is open. */
        int listener = filter(SYS_acct, SECCOMP_RET_USER_NOTIF, SECCOMP_FILTER_FLAG_NEW_LISTENER);
        status = listener < 0 ? -1 : fcntl(listener, F_SETFD, 0);
    }
    if (status == 0)
        return become(argv + 2);
    perror("launcher");
    return FAILED;
}
