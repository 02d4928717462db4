/* Telling a runtime that cannot start from a submission that crashes. */
#pragma once

#include "engine/run/case_run.h"

/* If RESULT is a run-time error, and the least program of the same language gets one too, that is
 * an error. The least program is run once for each toolchain. */
MUST_CHECK int startup_check(const struct case_run *case_run, const struct case_result *result,
                             struct error *error);
