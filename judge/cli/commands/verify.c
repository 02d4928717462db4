/* judge verify: checks packages, and their example submissions. */
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/output.h"
#include "cli/common/shard_flags.h"
#include "cli/common/verify_command.h"

static const struct flag flag_strict = {.name = "strict",
                                        .help = "Fail on warnings and skipped checks too"};

static int run(const struct invocation *invocation, struct error *error)
{
    const struct verify_request request = {GOAL_VERIFY,
                                           .strict = flag_given(invocation, &flag_strict)};
    return verify_command_run(invocation, &request, error);
}

const struct command command_verify = {
    .name = "verify",
    .operands = "[PROBLEM...]",
    .summary = "Check packages and their example submissions",
    .description =
        "Checks each package's configuration, inputs, validators and generated cases, and\n"
        "that every example submission gets the verdict it should. PROBLEM may be a\n"
        "folder of problems, and defaults to problems/. Only what changed runs again.\n",
    .example = "judge verify --strict problems/sortcards",
    .flags = (const struct flag *const[]){&flag_strict, &flag_shard, &flag_limits, &flag_checker,
                                          &flag_match, &flag_tolerance, LIMIT_FLAGS, ENGINE_FLAGS,
                                          &flag_format, &flag_json, &flag_output, &flag_verbose,
                                          &flag_quiet, NULL},
    .most_operands = ANY_NUMBER,
    .run = run,
};
