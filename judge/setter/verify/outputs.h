/* Holding a package's samples and its right and wrong outputs against its output validator. */
#pragma once

#include "setter/verify/verify_task.h"

/* CONVOY has only its agenda set. */
void outputs_start(struct convoy *convoy, const struct package *package);
void outputs_report(struct convoy *convoy, struct verification *verification);
