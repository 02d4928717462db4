/* What the host may have denied a run, although its limits allow it. */
#pragma once

#include "sandbox/init/scratch.h"
#include "sandbox/sandbox.h"

/* Whether the host has room for one more thread or process. */
bool shortage_task_fits(void);

/* Whether the disk that holds SCRATCH lacks the room that LIMITS promise. */
bool shortage_disk_is_full(const struct scratch *scratch, const struct sandbox_limits *limits);

/* Whether an inherited limit keeps the stack below what LIMITS promise. */
bool shortage_cuts_stack(const struct sandbox_limits *limits);

struct run_activity {
    bool made_files;
    bool made_tasks;
};

/* The inherited resource limit that could explain how a run ended, or SHORTAGE_NONE. */
enum sandbox_shortage shortage_of_rlimit(const struct sandbox_limits *limits,
                                         const struct sandbox_usage *usage,
                                         struct run_activity activity);
