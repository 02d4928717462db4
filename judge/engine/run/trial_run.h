/* Running a submission only to see what it does. */
#pragma once

#include "engine/job.h"
#include "engine/run/built_submission.h"

/* Fills in a zeroed RESULT as struct result describes a trial's. If the judge fails, that is JE. */
void trial_run(const struct trial *trial, const struct built_submission *submission,
               struct worker *worker, bool diagnose, struct case_result *result);
