/* By way of posix_spawn. */
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

static void plan_files(posix_spawn_file_actions_t *actions, const struct process_request *request)
{
    const int streams[] = {request->input, request->output, request->errors};
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (streams[fd] > 0)
            posix_spawn_file_actions_adddup2(actions, streams[fd], fd);
        else
            posix_spawn_file_actions_addopen(actions, fd, "/dev/null", O_RDWR, 0);
    }
    if (request->folder)
        posix_spawn_file_actions_addchdir_np(actions, request->folder);
}

static void plan_signals(posix_spawnattr_t *attributes, bool own_session)
{
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes, (short)(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                                 (own_session ? POSIX_SPAWN_SETSID : 0)));
}

pid_t process_start(const struct process_request *request, struct error *error)
{
    char *const *argv = request->argv->items;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    plan_files(&actions, request);
    plan_signals(&attributes, request->own_session);
    pid_t pid = 0;
    int code = posix_spawnp(&pid, argv[0], &actions, &attributes, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = code;
    return code == 0 ? pid : error_errno(error, "cannot run %s", argv[0]);
}

bool process_wait(pid_t pid)
{
    int status = 0;
    return TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)) == pid && status == 0;
}

int process_capture(const struct process_request *request, size_t limit, struct buffer *text,
                    bool *succeeded, struct error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return error_errno(error, "cannot make a pipe");
    AUTO_CLOSE int reader = ends[0];
    struct process_request piped = *request;
    piped.output = ends[1];
    piped.errors = request->errors > 0 ? request->errors : ends[1];
    pid_t pid = process_start(&piped, error);
    close(ends[1]);
    if (pid < 0)
        return -1;
    int status = fd_read_up_to(reader, limit, text, error);
    fd_close(&reader);
    *succeeded = process_wait(pid);
    return status;
}
