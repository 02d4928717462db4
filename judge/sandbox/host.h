/* What this machine lets a sandbox use. One host serves all threads. */
#pragma once

#include "sandbox/sandbox.h"

const char *sandbox_tier_name(enum sandbox_tier tier);
bool sandbox_tier_from_name(const char *name, enum sandbox_tier *tier);

/* Tries TIER by running a program in it. Returns null with ERROR set to the obstacle. */
struct sandbox_host *sandbox_host_try(enum sandbox_tier tier, struct error *error);

/* Tries each tier from BEST to WORST, and takes the first that works. */
struct sandbox_host *sandbox_host_new(enum sandbox_tier best, enum sandbox_tier worst,
                                      struct error *error);
void sandbox_host_free(struct sandbox_host *host);

enum sandbox_tier sandbox_host_tier(const struct sandbox_host *host);

/* Whether the kernel lets the sandbox decide on single system calls. If not, a refused process is
 * not noticed, an allowance of processes is not exact, and TIER_LIMITS does not guard signals. */
bool sandbox_host_supervises(const struct sandbox_host *host);

/* Keeps the calling thread on one core, which differs for each NUMBER while there are enough.
 *
 * A short run is a relay between that thread, the init and the program, and waking another core at
 * each step costs a fifth of its time. The sandboxes that the thread starts share its core. A
 * program only begins there: it has all cores after 5 ms, or as soon as it asks or starts a
 * thread. */
void sandbox_host_settle(const struct sandbox_host *host, size_t number);

/* The paths that every sandbox shows. Ends with a null. */
extern const char *const sandbox_system_paths[];
