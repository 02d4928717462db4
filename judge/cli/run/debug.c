/* Starts gdb, outside any sandbox: it is the user's own program, run at the user's request. */
#include "cli/run/debug.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/message.h"
#include "codec/escape.h"
#include "engine/build/debug_build.h"

static int check_debuggable(const struct submission_job *judging, const struct output *output,
                            struct error *error)
{
    if (output->format != REPORT_TEXT && output->stream == stdout)
        return error_input(error, "gdb needs stdout, so with --debug this format needs -o");
    if (judging->package.problem->interactive)
        return error_input(error,
                           "--debug cannot replay %s: an interactive problem has no fixed input",
                           judging->package.problem->name);
    AUTO(languages) languages = {0};
    if (package_check_runs_programs(&judging->package, "--debug", error) < 0 ||
        languages_init(&languages, error) < 0)
        return -1;
    const struct language *language = languages_detect(&languages, &judging->submission, error);
    if (!language)
        return -1;
    if (language_variant_flags(language, VARIANT_DEBUG)->count == 0)
        return error_input(error, "--debug has no debugger for %s; it works with C and C++",
                           language->title);
    return 0;
}

/* An absolute path, or null with ERROR set. */
static char *find_gdb(struct error *error)
{
    AUTO(strlist) folders = {0};
    const char *search_path = getenv("PATH");
    strlist_split(&folders, search_path ? search_path : "/usr/bin", ":");
    ARRAY_EACH (folder, &folders) {
        AUTO_FREE char *path = path_join(*folder, "gdb");
        if (*path == '/' && path_is_file(path) && access(path, X_OK) == 0)
            return TAKE(path);
    }
    error_set(error, ERROR_SYSTEM,
              "--debug needs gdb, which is not on PATH; install the package gdb");
    return NULL;
}

static const struct test_case *only_choice(const struct submission_job *judging)
{
    const struct problem *problem = judging->package.problem;
    const struct test_case *choice = NULL;
    if (!flag_given(judging->invocation, &flag_case))
        return NULL;
    for (size_t i = 0; i < problem->cases.count; i++) {
        if (judging->chosen[i] && choice)
            return NULL;
        if (judging->chosen[i])
            choice = &problem->cases.items[i];
    }
    return choice;
}

static const struct test_case *failed_case(const struct submission_job *judging)
{
    const struct case_result *failure = result_failure(&judging->job.result);
    return failure ? problem_find_case(judging->package.problem, failure->name) : NULL;
}

/* gdb has a shell start the program, so the arguments are written for one. */
static void plan_gdb(const struct debug_build *debug, const char *gdb, const char *home,
                     struct strlist *argv)
{
    AUTO(buffer) arguments = {0};
    for (size_t i = 1; i < debug->argv.count; i++) {
        escape_shell(&arguments, debug->argv.items[i]);
        buffer_append_char(&arguments, ' ');
    }
    strlist_add(argv, gdb);
    if (home) /* for headers above the program's folder; the folder named last is searched first */
        strlist_addf(argv, "--directory=%s", home);
    strlist_split(argv, "--quiet --directory " DEBUG_BUILD_FILES " --eval-command", " ");
    strlist_addf(argv, "set args %s< %s", buffer_text(&arguments),
                 debug->reads_stdin ? DEBUG_BUILD_INPUT : "/dev/null");
    strlist_add(argv, debug->argv.items[0]);
}

/* In judging the stack may fill the memory limit. With less, deep recursion would crash here
 * only. */
static void raise_stack_limit(int64_t bytes)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0) {
        limit.rlim_cur = MIN((rlim_t)bytes, limit.rlim_max);
        setrlimit(RLIMIT_STACK, &limit);
    }
}

static int run_gdb(const struct strlist *argv, const char *folder, struct error *error)
{
    /* Ctrl-C is for gdb, which must not inherit any of the signals that we ignore. */
    sigset_t all;
    sigfillset(&all);
    signal(SIGINT, SIG_IGN);
    signal(SIGQUIT, SIG_IGN);
    setenv("SHELL", "/bin/sh", true);

    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    posix_spawn_file_actions_init(&actions);
    pid_t child = 0;
    int failure = posix_spawn_file_actions_addchdir_np(&actions, folder);
    if (failure == 0)
        failure = posix_spawn(&child, argv->items[0], &actions, &attributes, argv->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);

    int status;
    errno = failure;
    if (failure != 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        return error_errno(error, "cannot run %s", argv->items[0]);
    return WIFEXITED(status) ? 0
                             : error_system(error, "gdb was killed by signal %d", WTERMSIG(status));
}

static int open_case(const struct submission_job *judging, const struct test_case *test,
                     const char *gdb, struct error *error)
{
    if (test->is_static)
        return error_input(error, "%s checks the source and runs nothing, so it cannot be debugged",
                           test->name);
    int64_t memory_bytes = judging->job.limits.memory_bytes;
    struct engine *engine = judge_flags_start_engine(judging->invocation, memory_bytes, error);
    if (!engine)
        return -1;
    AUTO(debug_build) debug = {0};
    int status = debug_build_init(&debug, engine, judging->package.problem, &judging->submission,
                                  test, error);
    engine_free(engine);
    if (status < 0)
        return -1;

    AUTO(strlist) argv = {0};
    plan_gdb(&debug, gdb, judging->submission.home, &argv);
    raise_stack_limit(memory_bytes);
    message_note("case %s is in gdb, outside the sandbox; try `run`, then `backtrace`", test->name);
    return run_gdb(&argv, debug.folder, error);
}

int debug_submission(struct submission_job *judging, struct output *output, struct error *error)
{
    if (check_debuggable(judging, output, error) < 0)
        return -1;
    AUTO_FREE char *gdb = find_gdb(error);
    if (!gdb)
        return -1;
    const struct test_case *test = only_choice(judging);
    if (test)
        return open_case(judging, test, gdb, error) < 0 ? -1 : EXIT_CLEAN;

    if (submission_job_judge(judging, output, NULL, error) < 0)
        return -1;
    int status = submission_job_report(judging->invocation, &judging->job, output, error);
    test = failed_case(judging);
    if (status == EXIT_CLEAN)
        message_note("nothing failed, so gdb was not started; --case NAME opens any case");
    else if (status == EXIT_FINDING && !test)
        message_note("no case was run, so gdb was not started");
    else if (status == EXIT_FINDING && open_case(judging, test, gdb, error) < 0)
        return -1;
    return status;
}
