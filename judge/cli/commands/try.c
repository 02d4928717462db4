/* judge try: runs a program on one input, and shows what it does. */
#include <ctype.h>
#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/message.h"
#include "cli/common/solver_settings.h"
#include "cli/common/typed_text.h"
#include "cli/run/submission_job.h"
#include "codec/escape.h"
#include "report/text/summary.h"

/* The program's stdout and stderr, on their way to ours. */
struct echo {
    struct buffer held[STDERR_FILENO + 1]; /* a character that is not whole yet, for a terminal */
    bool is_in_line;                       /* the last thing on the screen has no line end */
};

static void echo_release(struct echo *echo)
{
    for (size_t fd = 0; fd < COUNT_OF(echo->held); fd++)
        buffer_release(&echo->held[fd]);
}

/* A LENGTH of 0 is the end. A reader that has gone, like `head`, is no failure. */
static int echo_write(struct echo *echo, int fd, const char *bytes, size_t length,
                      struct error *error)
{
    AUTO(buffer) shown = {0};
    struct buffer *held = &echo->held[fd];
    buffer_append(held, bytes, length);
    if (held->length > 0 && isatty(fd)) {
        bool may_be_cut = length > 0 && !isascii(bytes[length - 1]);
        size_t whole =
            may_be_cut ? text_character_start(held->data, held->length - 1) : held->length;
        escape_text(&shown, held->data, whole);
        buffer_drop_front(held, whole);
    } else {
        SWAP(shown, *held);
    }
    if (shown.length > 0 && (fd == STDERR_FILENO || isatty(fd)))
        echo->is_in_line = shown.data[shown.length - 1] != '\n';
    if (fd_write_all(fd, shown.data, shown.length, error) < 0 && error->code != EPIPE)
        return -1;
    error_release(error);
    return 0;
}

static int echo_output(void *echo, const void *bytes, size_t length, struct error *error)
{
    return echo_write(echo, STDOUT_FILENO, bytes, length, error);
}

static int echo_errors(void *echo, const void *bytes, size_t length, struct error *error)
{
    return echo_write(echo, STDERR_FILENO, bytes, length, error);
}

static int report_text(const struct result *result, const struct output *output, struct echo *echo,
                       struct error *error)
{
    if (echo_output(echo, "", 0, error) < 0 || echo_errors(echo, "", 0, error) < 0)
        return -1;
    if (echo->is_in_line)
        fputc('\n', stderr);
    const struct summary_options options = {output_terminal_of(STDERR_FILENO), output->verbosity,
                                            NULL};
    if (result->trials.count == 0)
        summary_write(stderr, result, &options);
    else if (output->verbosity != VERBOSITY_QUIET || !result_is_clean(result))
        summary_write_trial(stderr, result, &options);
    return submission_job_status(result);
}

/* A named file, and a function's arguments, have to be whole before the program starts. */
static bool can_be_typed(const struct problem *problem)
{
    return isatty(STDIN_FILENO) && !problem->named_files.input && !problem->named_files.output &&
           !signature_present(&problem->signature);
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(judge_target) target = {0};
    AUTO(submission_job) judging = {0};
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        judge_target_init(&target, invocation, PROBLEM_IF_NEARBY, error) < 0 ||
        submission_job_init_untested(&judging, invocation, &target, error) < 0)
        return -1;

    const char *path = flag_text(invocation, &flag_input);
    bool is_text = output.format == REPORT_TEXT;
    AUTO(test_case) test = {
        .name = xstrdup(path ? path_name(path) : "stdin"), .any_output = true, .loose_text = true};
    AUTO(buffer) input = {0};
    AUTO(echo) echo = {0};
    const struct trial trial = {
        .test = &test,
        .input = &input,
        .is_typed = is_text && !path && can_be_typed(judging.job.problem),
        .output_sink = is_text ? echo_output : NULL,
        .error_sink = is_text ? echo_errors : NULL,
        .context = &echo,
    };
    ARRAY_PUSH(&judging.trials, trial);
    if (trial.is_typed && output.verbosity != VERBOSITY_QUIET)
        message_note("type the input; Ctrl-D ends it");
    if ((!trial.is_typed && typed_text_read(path, "the input", &input, error) < 0) ||
        submission_job_judge(&judging, &output, NULL, error) < 0)
        return -1;
    return is_text ? report_text(&judging.job.result, &output, &echo, error)
                   : submission_job_report(invocation, &judging.job, &output, error);
}

static const struct flag *const flags[] = {
    &flag_input,  &flag_lang,    &flag_self_contained, &flag_include,
    &flag_define, &flag_std,     &flag_input_file,     &flag_output_file,
    LIMIT_FLAGS,  &flag_sandbox, &flag_no_cache,       &flag_no_diagnose,
    &flag_json,   &flag_verbose, &flag_quiet,          NULL,
};

const struct command command_try = {
    .name = "try",
    .operands = "[PROBLEM] SOURCE...",
    .summary = "Run a program on any input, and see its output",
    .description =
        "Builds a program and runs it once, on what you type, pipe in or give with\n"
        "--input. Its output and its stderr are yours, and its time and any diagnosis\n"
        "follow on stderr. The limits are those of the problem, if one is named or lies\n"
        "beside the file, and otherwise 2 s and 2048 MiB.\n",
    .example = "judge try a.cpp --input big.txt",
    .flags = flags,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
