/* What stress and mutate share: an engine, a line of progress, and Ctrl-C as a request to stop. */
#pragma once

#include "cli/common/output.h"
#include "setter/stress/stress_context.h"

/* Fills in SETUP for PACKAGE, whose time limit it derives if need be. On success, call
 * search_setup_end. Ctrl-C still ends the process, until interrupt_hold(true). */
MUST_CHECK int search_setup_begin(struct stress_context_options *setup,
                                  const struct invocation *invocation, const struct output *output,
                                  struct package *package, struct error *error);
void search_setup_end(struct stress_context_options *setup);
