/* judge gen: generates test data. */
#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "cli/common/output.h"
#include "cli/common/verify_command.h"

static const struct flag flag_check = {.name = "check",
                                       .help = "Write nothing, and name the files that are stale"};
static const struct flag flag_prune = {
    .name = "prune", .help = "Delete the files in data/ that generators.yaml does not list"};
static const struct flag flag_ref = {.name = "ref",
                                     .kind = FLAG_TEXT,
                                     .value_name = "FILE",
                                     .help = "Take the answers from this solution"};

static int run(const struct invocation *invocation, struct error *error)
{
    const struct verify_request request = {
        .goal = flag_given(invocation, &flag_check) ? GOAL_CHECK_DATA : GOAL_WRITE_DATA,
        .prunes = flag_given(invocation, &flag_prune),
        .reference = flag_text(invocation, &flag_ref),
    };
    if (request.prunes && request.goal == GOAL_CHECK_DATA)
        return error_input(error, "--check deletes nothing, so it does not go with --prune");
    return verify_command_run(invocation, &request, error);
}

const struct command command_gen = {
    .name = "gen",
    .operands = "[PROBLEM...]",
    .summary = "Generate test data",
    .description = "Makes the cases that judge.yaml or BAPCtools' generators.yaml lists, and the\n"
                   "answers that other inputs lack. If any of them fails, nothing is written.\n"
                   "PROBLEM may be a folder of problems, and defaults to problems/.\n",
    .example = "judge gen --check sortcards",
    .flags = (const struct flag *const[]){&flag_check, &flag_prune, &flag_ref, ENGINE_FLAGS,
                                          &flag_format, &flag_json, &flag_output, &flag_verbose,
                                          &flag_quiet, NULL},
    .most_operands = ANY_NUMBER,
    .run = run,
};
