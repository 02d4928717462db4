/* Starts a process that outlives the command, and cuts its ties. */
#include "cli/common/background.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "base/tree.h"
#include "cli/command.h"
#include "cli/common/message.h"

enum {
    NICENESS = 10
};

/* A worker is kept on one core, which a child would inherit. The main thread has them all. */
static int spawn_on_all_cores(pid_t *child, char *const *argv)
{
    cpu_set_t own;
    cpu_set_t all;
    bool widened = sched_getaffinity(0, sizeof own, &own) == 0 &&
                   sched_getaffinity(getpid(), sizeof all, &all) == 0 &&
                   sched_setaffinity(0, sizeof all, &all) == 0;
    int code = posix_spawn(child, "/proc/self/exe", NULL, NULL, argv, environ);
    if (widened)
        sched_setaffinity(0, sizeof own, &own);
    return code;
}

/* The child leaves at once, and its copy does the work. If it fails, builds are only slower. */
static void order(const char *language, enum sandbox_tier tier)
{
    AUTO(strlist) argv = {0};
    strlist_split(&argv, "judge cache prepare --background --sandbox", " ");
    strlist_add(&argv, sandbox_tier_name(tier));
    strlist_add(&argv, "--");
    strlist_add(&argv, language);
    pid_t child;
    if (spawn_on_all_cores(&child, argv.items) == 0)
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
}

precompiled_orderer *background_orderer(void)
{
    const char *setting = getenv("JUDGE_PREPARE");
    if (text_equal(setting, "0"))
        return NULL;
    if (setting && *setting && !text_equal(setting, "1"))
        message_warning("JUDGE_PREPARE takes 0 or 1, not \"%s\"; using 1", setting);
    return order;
}

/* Whoever reads a pipe that we were given waits until every writer has closed it. */
static int drop_descriptors(struct error *error)
{
    AUTO(strlist) names = {0};
    if (tree_list("/proc/self/fd", &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        int64_t fd;
        if (text_to_integer(*name, &fd) && fd > STDERR_FILENO && fd <= INT_MAX)
            close((int)fd);
    }
    int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (null < 0)
        return error_errno(error, "/dev/null");
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        dup2(null, fd);
    close(null);
    return 0;
}

int background_detach(struct error *error)
{
    if (chdir("/") < 0)
        return error_errno(error, "cannot leave the working folder");
    if (drop_descriptors(error) < 0)
        return -1;

    /* Before the fork, or a terminal that closes with the command could hang up on the copy. A
     * group's leader is refused, and only its copy can do it. */
    bool has_session = setsid() >= 0;
    pid_t copy = fork();
    if (copy < 0)
        return error_errno(error, "cannot start a process");
    if (copy > 0)
        _exit(EXIT_CLEAN);
    if (!has_session)
        setsid();

    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_NAME, "judge"); /* and not "exe" */
    if (getpriority(PRIO_PROCESS, 0) < NICENESS)
        setpriority(PRIO_PROCESS, 0, NICENESS);
    return 0;
}
