/* Watching a program until it ends or passes a limit. */
#pragma once

#include "sandbox/init/census.h"
#include "sandbox/init/fork_server.h"
#include "sandbox/init/scratch.h"
#include "sandbox/init/spawner.h"
#include "sandbox/init/temporary.h"

struct supervisor {
    struct spawner spawner;
    struct fork_server server;
    struct scratch scratch;
    struct temporary temporary;
    int child_signals;
    int processes;
    cpu_set_t cores;
    int64_t oom_kills; /* the machine's count when we last looked */
    bool abandoned;    /* the judge has closed the channel */
};

/* Returns once no process of the run that START announced is left, or a fork server is ready. */
MUST_CHECK int watch_run(struct supervisor *supervisor, struct event *start, struct reply *reply,
                         struct error *error);
