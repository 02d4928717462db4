/* Holding a package's samples and its right and wrong outputs against its output validator. */
#pragma once

#include "audit/inspection.h"

/* CONVOY has only its agenda set. */
void outputs_start(struct convoy *convoy, const struct package *package);
void outputs_report(struct convoy *convoy, struct review *review);
