/* Quicker ways to start a language's runtime: a fork of an interpreter that has started, or a
 * command that suits only a short run.
 *
 * A quick start is trusted only for good news. It counts if it passes far from its limits, and
 * run_steadily repeats any other with a plain start. */
#pragma once

#include <stdatomic.h>

#include "engine/run/launch.h"
#include "model/result.h"

/* What all workers have seen of one build. It starts zeroed. */
struct start_history {
    atomic_int easy_runs; /* in a row */
    atomic_bool given_up;
};

/* If it is time for a quick start, makes one of COMMAND, which is that of LAUNCH. It then borrows
 * from ROOM, which must start zeroed. SANDBOX gets a fork server if it needs one. */
MUST_CHECK int quick_start_prepare(struct start_history *history, struct sandbox *sandbox,
                                   const struct launch *launch, struct sandbox_command *command,
                                   struct launch *room, struct error *error);

/* Notes how a run ended, however it started, before its output is checked. Returns whether it was
 * an easy one: short, small and with the right exit code. */
bool quick_start_note_run(struct start_history *history, const struct limits *limits,
                          const struct case_result *result);

/* Notes that a quick start did not count, and whether the plain one after it PASSED. */
void quick_start_note_repeat(struct start_history *history, bool passed);

/* All later starts are plain. */
void quick_start_give_up(struct start_history *history);
