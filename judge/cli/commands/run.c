/* judge run: judges one submission. */
#include "cli/common/autograder.h"
#include "cli/common/debug.h"
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/round.h"
#include "cli/common/watch.h"

static const struct flag flag_watch = {.name = "watch", .help = "Judge again on every save"};
static const struct flag flag_debug = {.name = "debug", .help = "Open the failing case in gdb"};

static int run_subject(const struct invocation *invocation, struct round *round,
                       struct output *output, struct error *error)
{
    AUTO(subject) subject = {0};
    if (subject_init(&subject, invocation, true, error) < 0)
        return -1;
    if (flag_given(invocation, &flag_watch))
        return watch_subject(invocation, &subject, output, error);
    if (round_init(round, invocation, &subject, error) < 0)
        return -1;
    if (flag_given(invocation, &flag_debug))
        return debug_round(round, output, error);
    if (round_judge(round, output, NULL, error) < 0)
        return -1;
    return round_report(invocation, &round->job, output, error);
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(round) round = {0};
    if (flag_given(invocation, &flag_watch) && flag_given(invocation, &flag_debug))
        return error_input(error, "--watch and --debug cannot be combined");
    if (output_init(&output, invocation, ROUND_FORMATS, error) < 0)
        return -1;
    bool autograder = output.format == REPORT_GRADESCOPE;
    if (autograder && autograder_begin(&output, error) < 0)
        return -1;
    int status = run_subject(invocation, &round, &output, error);
    if (autograder && status < 0)
        autograder_report_failure(&output,
                                  round_blames_submission(&round, error) ? error->message : NULL);
    return status;
}

static const struct flag *const flags[] = {
    &flag_all,         &flag_samples,        &flag_case,     &flag_watch,        &flag_debug,
    &flag_lang,        &flag_self_contained, &flag_checker,  &flag_tolerance,    &flag_input_file,
    &flag_output_file, &flag_time,           &flag_memory,   &flag_output_limit, &flag_processes,
    &flag_jobs,        &flag_sandbox,        &flag_no_cache, &flag_no_diagnose,  &flag_format,
    &flag_json,        &flag_output,         &flag_verbose,  &flag_quiet,        NULL,
};

const struct command command_run = {
    .name = "run",
    .operands = "[PROBLEM] SOURCE...",
    .summary = "Judge one submission",
    .description =
        "Compiles a file, several files or a folder, and judges it on a problem's cases.\n"
        "PROBLEM is a name (see `judge list`), a package, or a folder of tests. Without\n"
        "it, the package or the tests beside the first file are used. Judging stops where\n"
        "the problem's rules stop, and the first failure is explained.\n",
    .example = "judge run sortcards mine.c",
    .flags = flags,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
