/* The outcome of stressing as text for a person. */
#pragma once

#include "model/stress.h"
#include "report/text/summary.h"

/* The command in OPTIONS is shown as it is. */
void stress_write(FILE *stream, const struct stress *stress, const struct summary_options *options);
