/* What verify and gen share: their operands, their reports and their exit status. */
#pragma once

#include "audit/audit.h"
#include "cli/command.h"

/* Does the whole command, and returns as a command does. STRICT makes a warning a failure. */
int auditing_run(const struct invocation *invocation, enum audit_goal goal, bool strict,
                 struct error *error);

/* Adds the path of each problem that the operands name, or else of each in problems/. */
MUST_CHECK int auditing_list_problems(const struct invocation *invocation, struct strlist *paths,
                                      struct error *error);
