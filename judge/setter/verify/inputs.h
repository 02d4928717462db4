/* Holding a package's inputs against its input validators. */
#pragma once

#include "setter/verify/verify_task.h"

/* Whether a RUN of VALIDATOR that kept within its limits says that the input is valid. */
bool inputs_accepted(const struct input_validator *validator, const struct case_result *run);

/* For an errand: adds to VERIFY_TASK's findings unless the file at PATH, as CHECK's input, is as
 * valid or invalid as CHECK says. */
MUST_CHECK int inputs_inspect(struct verify_task *verify_task, struct worker *worker,
                              const struct data_check *check, const char *path,
                              struct error *error);

/* Does that for every input, with a CONVOY that has only its agenda set. */
void inputs_start(struct convoy *convoy, const struct package *package);
void inputs_report(struct convoy *convoy, struct verification *verification);
