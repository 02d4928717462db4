/* --suggest, which `run` and `grade` share. */
#pragma once

#include "cli/command.h"
#include "engine/engine.h"
#include "model/generated_case.h"
#include "report/text/progress.h"

extern const struct flag flag_suggest;

/* Fills a zeroed CASES with those that a fix must pass besides the problem's own, or warns why it
 * cannot. LIMITS are settled. */
void suggest_flag_generate(struct engine *engine, const struct problem *problem,
                           struct limits limits, struct progress *progress,
                           struct generated_cases *cases);

/* Gives JOB, which has come back, a suggestion if it failed. ENGINE must be idle. */
void suggest_flag_search(struct engine *engine, struct job *job, struct progress *progress);
