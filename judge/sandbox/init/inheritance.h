/* What a program inherits from the init, apart from its confinement. */
#pragma once

#include <stdbool.h>
#include <sys/resource.h>

#include "base/error.h"
#include "sandbox/protocol.h"

/* Makes it the same however the judge was started: descriptors, signals, umask and limits. Every
 * signal is left blocked. */
MUST_CHECK int inheritance_prepare(struct error *error);

/* Sets a soft limit, and the hard one too if BINDING, to VALUE or as near as is permitted. It is
 * async-signal-safe. */
int inheritance_limit(int resource, rlim_t value, bool binding);

/* Sets the limits on CPU time and file size that back up those of REQUEST, for PID or, if that is
 * 0, for the caller. It is async-signal-safe. */
int inheritance_limit_run(pid_t pid, const struct request *request);

/* The hard limit. */
rlim_t inheritance_ceiling(int resource);
