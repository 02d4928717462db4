/* judge gen: generates test data. */
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/output.h"
#include "cli/common/verify_command.h"

static const struct flag flag_check = {.name = "check",
                                       .help = "Write nothing, and name the files that are stale"};

static int run(const struct invocation *invocation, struct error *error)
{
    bool checks = flag_given(invocation, &flag_check);
    return verify_command_run(invocation, checks ? GOAL_CHECK_DATA : GOAL_WRITE_DATA, false, error);
}

const struct command command_gen = {
    .name = "gen",
    .operands = "[PROBLEM...]",
    .summary = "Generate test data",
    .description =
        "Makes the cases that judge.yaml lists, with its generator and its reference, and\n"
        "the answers that hand-written inputs lack. If any of them fails, nothing is\n"
        "written. PROBLEM may be a folder of problems, and defaults to problems/.\n",
    .example = "judge gen --check sortcards",
    .flags = (const struct flag *const[]){&flag_check, &flag_jobs, &flag_sandbox, &flag_no_cache,
                                          &flag_format, &flag_json, &flag_output, &flag_verbose,
                                          &flag_quiet, NULL},
    .most_operands = ANY_NUMBER,
    .run = run,
};
