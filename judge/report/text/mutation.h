/* The text view of `judge mutate`. */
#pragma once

#include <stdio.h>

#include "model/mutation.h"
#include "report/text/terminal.h"

/* Under VERBOSITY_QUIET, only the holes and the errors. */
void mutation_write(FILE *stream, const struct mutation *mutation, const struct terminal *terminal,
                    enum verbosity verbosity);
