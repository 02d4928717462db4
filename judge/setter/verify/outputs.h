/* Holding a package's samples and its right and wrong outputs against its output validator. */
#pragma once

#include "setter/verify/verify_task.h"

/* TASKS must be empty. */
void outputs_start(struct verify_tasks *tasks);
void outputs_report(struct verify_tasks *tasks, struct verification *verification);
