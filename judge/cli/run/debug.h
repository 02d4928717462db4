/* judge run --debug: opens a case in gdb. */
#pragma once

#include "cli/run/submission_job.h"

/* Opens the case that was chosen, if there is just one. Otherwise it judges and reports, and opens
 * the case that failed. Returns the exit status once gdb has ended, or -1 with ERROR set. */
int debug_submission(struct submission_job *judging, struct output *output, struct error *error);
