/* Checks of the tests and the validators that need no example from the setter. One that passes
 * has nothing to report. */
#pragma once

#include "setter/verify/verify_task.h"

/* Whether two cases have the same input, and whether the input validators take junk. */
void sanity_start_inputs(struct verify_tasks *tasks);

/* Whether the problem's own output validator takes junk, or fails on it. */
void sanity_start_outputs(struct verify_tasks *tasks);
