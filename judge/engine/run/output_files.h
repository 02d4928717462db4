/* The files that a case expects a submission to leave in its working folder. */
#pragma once

#include "engine/run/case_run.h"

/* Compares them after a run that is accepted so far, and makes RESULT a WA at the first that is
 * missing or wrong. */
MUST_CHECK int output_files_check(const struct case_run *case_run, struct case_result *result,
                                  struct error *error);
