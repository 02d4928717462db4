/* What /proc says about the processes of a run. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/array.h"

struct census {
    ARRAY(pid_t) members; /* zombies too */
    int threads;
    int64_t cpu_ns; /* with that of the children that they have waited for; rounded down */
    int64_t resident_bytes;
    bool leads_runnable; /* the first thread of some member has a CPU, or waits for one */
    bool catches_timers;
};

/* Counts the process group LEADER. Unless it has FORKED, it is known to be that process alone. */
void census_take(struct census *census, pid_t leader, bool forked);
void census_release(struct census *census);

/* The resident memory, with each page that the members share counted once. Slow. */
int64_t census_unshared_bytes(const struct census *census);

/* The largest stack of any member. */
int64_t census_stack_bytes(const struct census *census);

/* Whether any thread has a CPU, or waits for one. */
bool census_is_runnable(const struct census *census);

/* The size of the files on DEVICE that have no name, and that its members hold open. */
int64_t census_unnamed_bytes(const struct census *census, dev_t device);

/* Whether any thread is blocked on stdin or stdout. */
bool census_waits_on_stream(const struct census *census);

/* How many processes the kernel has killed for lack of memory, on the whole machine. */
int64_t census_oom_kills(void);
