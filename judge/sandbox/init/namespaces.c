/* Namespaces and user ids.
 *
 * An ordinary user has one id to map, and it appears inside as the unprivileged one. Root maps
 * every id to itself, so that it can still reach a toolchain in a closed home folder while it makes
 * the mounts, and then really becomes the unprivileged user. */
#include "sandbox/init/namespaces.h"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "sandbox/init/capabilities.h"
#include "sandbox/init/inheritance.h"
#include "sandbox/protocol.h"

#define HOST_NAME "sandbox"

enum {
    STACK_BYTES = 512 * 1024,
    MAP_FILE_BYTES = 4096
};

struct start {
    int (*body)(void *argument);
    void *argument;
    int gate[2]; /* a byte comes through once the ids are mapped */
};

static int write_process_file(pid_t pid, const char *name, const char *text, struct error *error)
{
    AUTO_FREE char *path = xasprintf("/proc/%d/%s", pid, name);
    AUTO_CLOSE int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0 || write(fd, text, strlen(text)) < 0)
        return error_errno(error, "cannot write %s for a user namespace", name);
    return 0;
}

/* Maps every id that we have to itself. Fails if the unprivileged one is not among them. */
static int map_all_ids(pid_t pid, const char *name, struct error *error)
{
    AUTO_FREE char *path = xasprintf("/proc/self/%s", name);
    AUTO(buffer) ours = {0};
    if (file_read(path, MAP_FILE_BYTES, &ours, error) < 0)
        return -1;
    AUTO(strlist) fields = {0};
    strlist_split(&fields, buffer_text(&ours), TEXT_BLANKS);

    AUTO(buffer) map = {0};
    bool has_unprivileged = false;
    for (size_t i = 0; i + 2 < fields.count; i += 3) {
        int64_t first;
        int64_t count;
        if (text_to_integer(fields.items[i], &first) &&
            text_to_integer(fields.items[i + 2], &count))
            has_unprivileged |= first <= UNPRIVILEGED_ID && UNPRIVILEGED_ID < first + count;
        buffer_printf(&map, "%s %s %s\n", fields.items[i], fields.items[i], fields.items[i + 2]);
    }
    if (!has_unprivileged)
        return error_system(error, "%s lacks id %d", path, UNPRIVILEGED_ID);
    return write_process_file(pid, name, map.data, error);
}

static int map_own_id(pid_t pid, const char *name, unsigned id, struct error *error)
{
    AUTO_FREE char *map = xasprintf("%d %u 1\n", UNPRIVILEGED_ID, id);
    return write_process_file(pid, name, map, error);
}

static int map_ids(pid_t pid, struct error *error)
{
    /* Root in a container may have no other id, and is then like any user. */
    if (geteuid() == 0 && map_all_ids(pid, "uid_map", error) == 0)
        return map_all_ids(pid, "gid_map", error);
    error_release(error);
    if (write_process_file(pid, "setgroups", "deny", error) < 0 ||
        map_own_id(pid, "uid_map", geteuid(), error) < 0)
        return -1;
    return map_own_id(pid, "gid_map", getegid(), error);
}

static int start_when_mapped(void *argument)
{
    struct start *start = argument;
    char byte;
    fd_close(&start->gate[1]);
    if (read(start->gate[0], &byte, 1) != 1)
        return EXIT_FAILURE;
    fd_close(&start->gate[0]);
    return start->body(start->argument);
}

int namespaces_run(int (*body)(void *argument), void *argument, struct error *error)
{
    static char stack[STACK_BYTES] __attribute__((aligned(64)));
    const int flags =
        CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
    struct start start = {.body = body, .argument = argument};
    if (pipe2(start.gate, O_CLOEXEC) < 0)
        return error_errno(error, "cannot make a pipe");
    pid_t pid = clone(start_when_mapped, stack + sizeof stack, flags | SIGCHLD, &start);
    if (pid < 0)
        return error_errno(error, "cannot create a user namespace");

    int status = map_ids(pid, error);
    if (status == 0)
        status = fd_write_all(start.gate[1], "", 1, error);
    if (status == 0)
        close(CHANNEL_FD);
    fd_close(&start.gate[1]);
    waitpid(pid, NULL, 0);
    return status;
}

static int become_unprivileged(void)
{
    const unsigned id = UNPRIVILEGED_ID;
    if (geteuid() == id)
        return 0;
    if (prctl(PR_SET_KEEPCAPS, 1) < 0 || setgroups(0, NULL) < 0 || setresgid(id, id, id) < 0)
        return -1;
    return setresuid(id, id, id);
}

int namespaces_settle(int processes, struct error *error)
{
    if (sethostname(HOST_NAME, strlen(HOST_NAME)) < 0)
        return error_errno(error, "cannot set the host name");
    if (become_unprivileged() < 0 ||
        capabilities_keep(CAP_TO_MASK(CAP_SYS_ADMIN) | CAP_TO_MASK(CAP_SYS_PTRACE)) < 0)
        return error_errno(error, "cannot become an unprivileged user");

    /* A backstop: the supervisor counts them, where there is one. The spare ones are our own. */
    rlim_t tasks = (rlim_t)processes + SANDBOX_MOST_THREADS + 4;
    if (inheritance_limit(RLIMIT_NPROC, tasks, true) < 0)
        return error_errno(error, "cannot limit processes");
    return 0;
}
