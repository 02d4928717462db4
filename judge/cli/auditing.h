/* What verify and gen share: their operands, their reports and their exit status. */
#pragma once

#include "audit/audit.h"
#include "cli/command.h"

/* Does the whole command, and returns as a command does. STRICT makes a warning a failure. */
int auditing_run(const struct invocation *invocation, enum audit_goal goal, bool strict,
                 struct error *error);
