/* judge run --watch: judges again on every save. */
#pragma once

#include "cli/common/judge_target.h"
#include "cli/common/output.h"

/* Goes on until SIGINT or SIGTERM, or until nobody reads stdout. Returns the exit status, or -1
 * with ERROR set. The process must have no other thread, and nothing is to be written to OUTPUT. */
int watch_run(const struct invocation *invocation, struct output *output, struct error *error);
