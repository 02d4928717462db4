/* Holding a package's inputs against its input validators. */
#pragma once

#include "setter/verify/verify_task.h"

/* Whether a RUN of VALIDATOR that kept within its limits says that the input is valid. */
bool inputs_accepted(const struct input_validator *validator, const struct case_result *run);

/* For a task: adds to TASK's findings unless the file at PATH, as CHECK's input, is as
 * valid or invalid as CHECK says. */
MUST_CHECK int inputs_validate(struct verify_task *task, struct worker *worker,
                               const struct data_check *check, const char *path,
                               struct error *error);

/* Does that for every input, with TASKS that are empty. */
void inputs_start(struct verify_tasks *tasks);
void inputs_report(struct verify_tasks *tasks, struct verification *verification);

/* Sets *ACCEPTED to whether every validator can be run, and takes TEXT for the input of CHECK. */
MUST_CHECK int inputs_try(struct verify_task *task, struct worker *worker,
                          const struct data_check *check, const struct buffer *text, bool *accepted,
                          struct error *error);
