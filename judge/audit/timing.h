/* The time limit of a problem that states none, derived from its example submissions. */
#pragma once

#include "engine/engine.h"
#include "package/package.h"

/* Does nothing unless LIMITS->cpu_ns is 0. Then sets it, and adds a note to the problem that says
 * how. The other LIMITS are not read. PACKAGE may have been loaded for any purpose, and must
 * outlive ENGINE, which must have no uncollected jobs. It is an input error if no example can be
 * timed. */
MUST_CHECK int timing_settle(struct engine *engine, struct package *package, struct limits *limits,
                             struct error *error);
