/* What verify and gen share: their operands, their reports and their exit status. */
#pragma once

#include "cli/command.h"
#include "setter/verify/verifier.h"

/* Does the whole command, and returns as a command does. STRICT makes a warning a failure. */
int verify_command_run(const struct invocation *invocation, enum verifier_goal goal, bool strict,
                       struct error *error);

/* Adds the path of each problem that the operands name, or else of each in problems/. */
MUST_CHECK int verify_command_list_problems(const struct invocation *invocation,
                                            struct strlist *paths, struct error *error);
