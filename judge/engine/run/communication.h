/* A case of a CMS communication task.
 *
 * The problem's output validator is the manager. It gets the input, and a pair of FIFOs for each
 * instance of the submission. An instance has a sandbox of its own, which shows only its pair. */
#pragma once

#include "engine/run/case_run.h"

MUST_CHECK int communication_run(struct case_run *case_run, struct case_result *result,
                                 struct error *error);
