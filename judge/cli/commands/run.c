/* judge run: judges one submission. */
#include "cli/common/autograder.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/solver_settings.h"
#include "cli/common/suggest_flag.h"
#include "cli/run/debug.h"
#include "cli/run/examples_flags.h"
#include "cli/run/submission_job.h"
#include "cli/run/watch.h"

static const struct flag flag_watch = {.name = "watch", .help = "Judge again on every save"};
static const struct flag flag_debug = {.name = "debug", .help = "Open the failing case in gdb"};

static int run_target(const struct invocation *invocation, struct submission_job *judging,
                      struct output *output, struct error *error)
{
    AUTO(judge_target) target = {0};
    if (examples_flags_check(invocation, error) < 0)
        return -1;
    if (flag_given(invocation, &flag_watch))
        return watch_run(invocation, output, error);
    if (submission_job_find_target(&target, invocation, error) < 0 ||
        submission_job_init(judging, invocation, &target, error) < 0)
        return -1;
    if (flag_given(invocation, &flag_debug))
        return debug_submission(judging, output, error);
    if (submission_job_judge(judging, output, NULL, error) < 0)
        return -1;
    return submission_job_report(invocation, &judging->job, output, error);
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(submission_job) judging = {0};
    if (flag_given(invocation, &flag_watch) && flag_given(invocation, &flag_debug))
        return error_input(error, "--watch and --debug cannot be combined");
    if (output_init(&output, invocation, RUN_FORMATS, error) < 0)
        return -1;
    bool autograder = output.format == REPORT_GRADESCOPE;
    if (autograder && autograder_begin(&output, error) < 0)
        return -1;
    int status = run_target(invocation, &judging, &output, error);
    if (autograder && status < 0)
        autograder_report_failure(
            &output, submission_job_blames_submission(&judging, error) ? error->message : NULL);
    return status;
}

static const struct flag *const flags[] = {
    &flag_all,
    &flag_samples,
    &flag_case,
    &flag_watch,
    &flag_debug,
    &flag_suggest,
    &flag_lang,
    &flag_self_contained,
    &flag_include,
    &flag_define,
    &flag_std,
    &flag_checker,
    &flag_interactor,
    &flag_interactor_args,
    &flag_match,
    &flag_tolerance,
    &flag_examples,
    &flag_function,
    &flag_any_order,
    &flag_any_order_nested,
    &flag_input_file,
    &flag_output_file,
    LIMIT_FLAGS,
    ENGINE_FLAGS,
    &flag_no_diagnose,
    &flag_format,
    &flag_json,
    &flag_output,
    &flag_verbose,
    &flag_quiet,
    NULL,
};

const struct command command_run = {
    .name = "run",
    .operands = "[PROBLEM] SOURCE...",
    .summary = "Judge one submission",
    .description =
        "Compiles a file, several files or a folder, and judges it on a problem's cases.\n"
        "PROBLEM is a name (see `judge list`), a package, or a folder of tests. Without\n"
        "it, the package or the tests beside the first file are used. Judging stops where\n"
        "the problem's rules stop, and the first failure is explained. With --watch, a\n"
        "folder alone stands for the source in it that was saved last.\n",
    .example = "judge run sortcards mine.c",
    .flags = flags,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
