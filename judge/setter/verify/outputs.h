/* Holding a package's samples and its right and wrong outputs against its output validator. */
#pragma once

#include "setter/verify/verify_task.h"

/* TASKS must be empty. */
void outputs_start(struct verify_tasks *tasks);
void outputs_report(struct verify_tasks *tasks, struct verification *verification);

/* Has the output validator judge TEXT as an output for TEST, into a zeroed RESULT. */
MUST_CHECK int outputs_try(struct verify_task *task, struct worker *worker,
                           const struct test_case *test, const struct buffer *text,
                           struct case_result *result, struct error *error);
