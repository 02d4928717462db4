/* When a run may be forked from an interpreter that has already started.
 *
 * A fork is trusted only for good news. It counts if it ends well and far from its limits, and
 * run_steadily repeats any other with a fresh start. */
#pragma once

#include <stdatomic.h>

#include "engine/run/launch.h"
#include "model/result.h"

/* What all workers have seen of one build. It starts zeroed. */
struct fork_history {
    atomic_int easy_runs; /* in a row */
    atomic_bool given_up;
};

/* If it is time to fork, has SANDBOX start a server unless it has one, and turns COMMAND, which is
 * that of LAUNCH, into a START_FORK. It then borrows from ROOM, which must start empty. */
MUST_CHECK int forking_prepare(struct fork_history *history, struct sandbox *sandbox,
                               const struct launch *launch, struct sandbox_command *command,
                               struct launch *room, struct error *error);

/* Notes how a run ended, forked or not, before its output is checked. Returns whether it was an
 * easy one: short, small and with the right exit code. */
bool forking_note_run(struct fork_history *history, const struct limits *limits,
                      const struct case_result *result);

/* Notes that a fork did not count, and whether the fresh start after it PASSED. */
void forking_note_repeat(struct fork_history *history, bool passed);
