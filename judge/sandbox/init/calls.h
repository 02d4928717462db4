/* Rules on the system calls that the filter sends to the supervisor. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "sandbox/init/scratch.h"
#include "sandbox/shortage.h"

/* The state for one run. Set the first five fields and zero the rest. */
struct calls {
    pid_t leader;
    int processes; /* the allowance */
    struct scratch *scratch;
    bool alarms_restart;     /* as in the run's limits */
    bool overlooks_shortage; /* likewise */

    bool forked;
    bool process_denied;
    bool sought_output;
    bool alarm_interrupts; /* it has asked for a handler of SIGALRM without SA_RESTART */
    bool made_files;       /* or tried to; only the landlock tier sees it */
    enum sandbox_shortage shortage;
    int more_processes; /* upper bounds on what there is beyond the first thread */
    int more_threads;
    int64_t last_grant_ns;
    int64_t recounting_ns; /* spent at its allowance, since the watch last took note */
};

/* Answers the call that is waiting on LISTENER. */
void calls_answer(struct calls *calls, int listener);
