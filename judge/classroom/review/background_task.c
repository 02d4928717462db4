/* The end of its pipe tells that a task has ended. */
#include "classroom/review/background_task.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/file.h"

enum {
    MOST_TEXT_BYTES = 16 * MIB
};

/* Returns the end for writing. */
static int open_pipe(struct background_task *task, struct error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return error_errno(error, "cannot make a pipe");
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *task = (struct background_task){.output = ends[0]};
    return ends[1];
}

static int adopt(struct background_task *task, pid_t pid)
{
    if (pid < 0)
        close(task->output);
    task->pid = pid < 0 ? 0 : pid;
    return pid < 0 ? -1 : 0;
}

int background_task_run(struct background_task *task, const struct strlist *argv,
                        const char *folder, struct error *error)
{
    AUTO_CLOSE int writer = open_pipe(task, error);
    const struct process_request request = {.argv = argv, .folder = folder, .errors = writer};
    return writer < 0 ? -1 : adopt(task, process_start(&request, error));
}

int background_task_fork(struct background_task *task,
                         bool (*work)(void *context, struct buffer *text), void *context,
                         struct error *error)
{
    AUTO_CLOSE int writer = open_pipe(task, error);
    if (writer < 0)
        return -1;
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid != 0)
        return adopt(task, pid < 0 ? error_errno(error, "cannot start a process") : pid);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) < 0 || getppid() != parent)
        _exit(EXIT_FAILURE);
    struct buffer text = {0};
    bool succeeded = work(context, &text);
    succeeded &= fd_write_all(writer, buffer_text(&text), text.length, error) == 0;
    _exit(succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
}

bool background_task_collect(struct background_task *task, bool *succeeded)
{
    char piece[CHUNK_BYTES];
    ssize_t count;
    while ((count = read(task->output, piece, sizeof piece)) > 0)
        buffer_append_within(&task->text, piece, (size_t)count, MOST_TEXT_BYTES);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return false;
    close(task->output);
    *succeeded = process_wait(task->pid);
    task->pid = 0;
    return true;
}

void background_task_stop(struct background_task *task, int signal)
{
    if (task->pid > 0) {
        kill(task->pid, signal);
        close(task->output);
        process_wait(task->pid);
    }
    buffer_release(&task->text);
    *task = (struct background_task){0};
}
