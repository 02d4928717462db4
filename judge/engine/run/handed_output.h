/* What stands for building and running where a submission is its outputs. */
#pragma once

#include "engine/run/case_run.h"
#include "model/handed_outputs.h"

#define OUTPUTS_CONFLICT "%s and %s are outputs for the same case, and they differ"

/* The first clash between files that are not the same, or null. */
const struct output_clash *handed_outputs_conflict(const struct handed_outputs *outputs);

/* Pairs the files of HANDED with the cases. It is an input error if none is for any, or if two that
 * differ are for one. But for a program of the package's own, which is then to be run in the usual
 * way, OUTPUTS is just left zeroed. It may be released whether or not this succeeds. */
MUST_CHECK int handed_outputs_find(struct handed_outputs *outputs, const struct problem *problem,
                                   const struct program *handed, struct error *error);

/* Says in NOTES which files were not used, if that may have cost a case. */
void handed_outputs_note(const struct handed_outputs *outputs, struct strlist *notes);

/* As submission_run, with the file that was handed in for the case. */
MUST_CHECK int handed_output_give(const struct case_run *case_run, capture_sink *sink,
                                  void *context, struct case_result *result, struct error *error);
