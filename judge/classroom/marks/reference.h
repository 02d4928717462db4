/* An assignment's reference as a control. What it fails too may be a fault of the assignment or of
 * the host, such as a misspelt call or a module that is not installed. */
#pragma once

#include "engine/engine.h"

/* Judges the reference of JOB's problem, with JOB's limits. The verdict stays VERDICT_NONE if there
 * is none that the assignment would take from a student. It fails only if it is cancelled. */
MUST_CHECK int reference_judge(struct engine *engine, struct job *job, struct error *error);

/* What both results of PROBLEM fail, as a phrase that a student may read; or null. */
char *reference_find_shared_failure(const struct result *reference, const struct result *result,
                                    const struct problem *problem);
