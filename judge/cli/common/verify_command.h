/* What verify and gen share: their operands, their reports and their exit status. */
#pragma once

#include "cli/command.h"
#include "setter/verify/verifier.h"

struct verify_request {
    enum verifier_goal goal;
    bool strict;           /* see level_fails */
    bool prunes;           /* see struct gen_run */
    const char *reference; /* to take in place of the problem's own; or null */
};

/* Does the whole command, and returns as a command does. */
int verify_command_run(const struct invocation *invocation, const struct verify_request *request,
                       struct error *error);

/* Adds the path of each problem that the operands name, or else of each in problems/. WITH_INNER
 * also takes the folders of tests that lie within a plain problem. */
MUST_CHECK int verify_command_list_problems(const struct invocation *invocation, bool with_inner,
                                            struct strlist *paths, struct error *error);
