/* The loop of `judge run --watch`.
 *
 * Each round is a child process. A judge may be killed at any moment without leaving anything
 * behind, so that is how a round is abandoned, even in the middle of a compilation; and each round
 * reads the problem and the settings afresh. The child blocks the signal while it reports, so a
 * report is whole or absent. */
#include "cli/run/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/common/interrupt.h"
#include "cli/common/message.h"
#include "cli/run/file_watcher.h"
#include "cli/run/submission_job.h"
#include "codec/escape.h"
#include "package/archived.h"
#include "report/text/page.h"

#define QUIET_NS (60 * NS_PER_MS)         /* a save is over when nothing happened for so long */
#define LONGEST_SAVE_NS (500 * NS_PER_MS) /* other files nearby may never be quiet */
#define MISSING_NS (1000 * NS_PER_MS)     /* how long a source may be away without a complaint */
#define NEVER INT64_MAX
#define CLEAR_SCREEN "\x1b[H\x1b[2J"

enum {
    EXIT_SIGNALLED = 128, /* plus the signal's number, as shells have it */
    JUDGED = '+',
    NOT_JUDGED = '-',
};

struct watch {
    struct watched_target *watched;
    struct output *output;
    struct file_watcher watcher;
    int signals;

    int64_t first_event_ns; /* since the last look */
    int64_t look_ns;        /* each of these is NEVER if it is not due */
    int64_t start_ns;

    pid_t child;   /* 0 between rounds */
    int news;      /* from the child; see send_news */
    char *suspect; /* the case that failed last, or null */
};

/* A program that reads the records gets one for every round. */
static int report_fault(const struct watch *watch, const struct error *fault, struct error *error)
{
    bool has_record = watch->output->format == REPORT_JSON;
    if (!has_record ||
        fault->kind == ERROR_INPUT) /* submission_job_report prints the reason for a JE */
        message_error("%s", fault->message);
    if (!has_record)
        return 0;
    const struct judge_target *target = &watch->watched->target;
    AUTO(job) job = {0};
    job.result = (struct result){
        .problem = target->problem ? archived_problem_name(target->problem) : xstrdup(""),
        .submission = strlist_join(&target->sources, " "),
        .verdict = fault->kind == ERROR_INPUT ? VERDICT_NONE : VERDICT_JE,
        .score = NO_SCORE,
        .max_score = NO_SCORE,
        .message = escaped_line(fault->message),
    };
    return submission_job_report(&watch->watched->invocation, &job, watch->output, error);
}

/* The news is the next suspect, and then the stamp and the path of each dependency. Each text ends
 * with a NUL. The suspect follows a mark that says whether any case was judged. */
static int send_news(int news, const struct submission_job *judging, struct error *error)
{
    const struct result *result = &judging->job.result;
    const struct case_result *failure = result_failure(result);
    AUTO(buffer) text = {0};
    buffer_printf(&text, "%c%s", result->cases.count > 0 ? JUDGED : NOT_JUDGED,
                  failure ? failure->name : "");
    buffer_append_char(&text, '\0');
    ARRAY_EACH (file, &judging->dependencies.files) {
        buffer_append(&text, &file->stamp, sizeof file->stamp);
        buffer_append(&text, file->path, strlen(file->path) + 1);
    }
    return fd_write_all(news, text.data, text.length, error);
}

/* A child that was killed may have sent only a part. */
static void read_news(struct watch *watch, struct stamps *dependencies)
{
    AUTO(buffer) text = {0};
    AUTO(error) ignored = {0};
    if (fd_read_up_to(watch->news, SIZE_MAX, &text, &ignored) < 0 || text.length == 0)
        return;
    size_t next = strlen(text.data) + 1;
    if (text.data[0] == JUDGED && next <= text.length)
        replace_take(&watch->suspect, text.data[1] ? xstrdup(text.data + 1) : NULL);
    for (struct stamp stamp; next + sizeof stamp < text.length;) {
        const char *path = text.data + next + sizeof stamp;
        memcpy(&stamp, text.data + next, sizeof stamp);
        stamps_put(dependencies, path, stamp);
        next += sizeof stamp + strlen(path) + 1;
    }
}

/* The child's work. It writes to its own copy of the output, which is as it was at the start. */
static int play_round(const struct watch *watch, int news, struct error *error)
{
    AUTO(submission_job) judging = {0};
    AUTO(error) fault = {0};
    signal(SIGTERM, SIG_DFL);
    interrupt_hold(false);
    const struct watched_target *watched = watch->watched;
    if (watched->fault.kind != ERROR_NONE)
        error_copy(&fault, &watched->fault);
    bool judged =
        fault.kind == ERROR_NONE &&
        submission_job_init(&judging, &watched->invocation, &watched->target, &fault) == 0 &&
        submission_job_judge(&judging, watch->output, watch->suspect, &fault) == 0;
    int status =
        judged ? submission_job_report(&watched->invocation, &judging.job, watch->output, error)
               : report_fault(watch, &fault, error);
    return status < 0 ? -1 : send_news(news, &judging, error);
}

static int start_round(struct watch *watch, struct error *error)
{
    const struct output *output = watch->output;
    if (output->format == REPORT_TEXT && output->terminal.colour &&
        output->verbosity != VERBOSITY_QUIET)
        fputs(CLEAR_SCREEN, output->stream);
    fflush(output->stream);

    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return error_errno(error, "cannot start a round");
    watch->news = ends[0];
    AUTO_CLOSE int writer = ends[1];
    pid_t parent = getpid();
    pid_t child = fork();
    if (child < 0)
        return error_errno(error, "cannot start a round");
    if (child == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGTERM) < 0 || getppid() != parent)
            _exit(EXIT_JUDGE_ERROR);
        if (play_round(watch, writer, error) >= 0)
            _exit(EXIT_CLEAN);
        message_error("%s", error->message);
        _exit(EXIT_JUDGE_ERROR);
    }
    watch->child = child;
    watch->start_ns = NEVER;
    return 0;
}

/* Waits for the child, and returns its status. */
static int reap_round(struct watch *watch, struct stamps *dependencies)
{
    read_news(watch, dependencies);
    fd_close(&watch->news);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(watch->child, &status, 0));
    watch->child = 0;
    return status;
}

static void abandon_round(struct watch *watch)
{
    if (watch->child == 0)
        return;
    kill(watch->child, SIGTERM);
    AUTO(stamps) outdated = {0};
    reap_round(watch, &outdated);
    message_erase_progress();
}

static void say_waiting(const struct output *output)
{
    if (output->format != REPORT_TEXT || output->verbosity == VERBOSITY_QUIET)
        return;
    time_t now = time(NULL);
    struct tm local = {0};
    localtime_r(&now, &local);
    AUTO(page) page = {.terminal = output->terminal};
    page_put(&page, TONE_FAINT, "%02d:%02d:%02d  Waiting for a save. Ctrl-C ends this.",
             local.tm_hour, local.tm_min, local.tm_sec);
    page_end_line(&page);
    if (!output->terminal.colour)
        page_end_line(&page);
    page_write(&page, stderr);
}

static int finish_round(struct watch *watch, struct error *error)
{
    stamps_release(&watch->watcher.dependencies);
    int status = reap_round(watch, &watch->watcher.dependencies);

    /* They have to be watched, and one may have changed already. */
    if (watch->look_ns == NEVER && watch->watcher.dependencies.files.count > 0)
        watch->first_event_ns = watch->look_ns = clock_now_ns();
    if (WIFEXITED(status) && WEXITSTATUS(status) != EXIT_CLEAN)
        return error_system(error, "no longer watching, since a round could not report");
    if (WIFSIGNALED(status))
        message_warning("the round was killed by signal %d", WTERMSIG(status));
    say_waiting(watch->output);
    return 0;
}

static void note_events(struct watch *watch)
{
    int64_t now = clock_now_ns();
    file_watcher_drop_events(&watch->watcher);
    if (watch->look_ns == NEVER)
        watch->first_event_ns = now;
    watch->look_ns = MIN(now + QUIET_NS, watch->first_event_ns + LONGEST_SAVE_NS);
}

static int look(struct watch *watch, struct error *error)
{
    struct digest before = watch->watcher.state;
    watch->look_ns = NEVER;
    if (watched_target_follow(watch->watched))
        free(TAKE(watch->suspect));
    if (file_watcher_look(&watch->watcher, watch->watched, error) < 0)
        return -1;
    if (text_equal(before.hex, watch->watcher.state.hex) && !watch->watcher.dependency_changed)
        return 0;
    abandon_round(watch);
    watch->start_ns = clock_now_ns() + (watch->watcher.source_missing ? MISSING_NS : 0);
    return 0;
}

static int milliseconds_to_wait(const struct watch *watch)
{
    int64_t due_ns = MIN(watch->look_ns, watch->start_ns);
    return due_ns == NEVER ? -1 : (int)(MAX(due_ns - clock_now_ns(), 0) / NS_PER_MS + 1);
}

/* Returns the exit status, or -1 with ERROR set. */
static int keep_watch(struct watch *watch, struct error *error)
{
    enum {
        SIGNALS,
        READER,
        NEWS,
        EVENTS
    };
    for (;;) {
        if ((watch->look_ns <= clock_now_ns() && look(watch, error) < 0) ||
            (watch->start_ns <= clock_now_ns() && start_round(watch, error) < 0))
            return -1;
        struct pollfd sources[] = {
            [SIGNALS] = {.fd = watch->signals, .events = POLLIN},
            [READER] = {.fd = STDOUT_FILENO},
            [NEWS] = {.fd = watch->news, .events = POLLIN},
            [EVENTS] = {.fd = watch->watcher.events, .events = POLLIN},
        };
        if (TEMP_FAILURE_RETRY(poll(sources, COUNT_OF(sources), milliseconds_to_wait(watch))) < 0)
            return error_errno(error, "cannot wait for a save");

        struct signalfd_siginfo signal;
        if (read(watch->signals, &signal, sizeof signal) > 0)
            return EXIT_SIGNALLED + (int)signal.ssi_signo;
        if (sources[READER].revents)
            return EXIT_SIGNALLED + SIGPIPE;
        if (sources[NEWS].revents && finish_round(watch, error) < 0)
            return -1;
        if (sources[EVENTS].revents)
            note_events(watch);
    }
}

int watch_run(const struct invocation *invocation, struct output *output, struct error *error)
{
    AUTO(watched_target) watched = {0};
    if (watched_target_init(&watched, invocation, error) < 0)
        return -1;
    if (output_shows_progress(output))
        message_expect_progress();
    struct watch watch = {
        .watched = &watched,
        .output = output,
        .watcher = NO_FILE_WATCHER,
        .signals = interrupt_open(error),
        .start_ns = NEVER,
        .news = -1,
    };
    int status = watch.signals < 0 ? -1 : file_watcher_init(&watch.watcher, error);
    if (status == 0)
        status = keep_watch(&watch, error);
    abandon_round(&watch);
    workspace_sweep(NULL);
    file_watcher_release(&watch.watcher);
    fd_close(&watch.signals);
    free(watch.suspect);
    return status;
}
