/* What changed between two sets of results, as text for a person. */
#pragma once

#include <stdio.h>

#include "model/change.h"
#include "report/text/terminal.h"

/* Quiet gives only the counts. Normal gives a few lines for each result, and verbose all. */
void changes_write(FILE *stream, const struct changes *changes, const struct terminal *terminal,
                   enum verbosity verbosity);
