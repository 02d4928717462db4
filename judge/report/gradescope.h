/* The results.json of a Gradescope autograder. All its text is marked as text, and not as HTML. */
#pragma once

#include <stdio.h>

#include "model/problem.h"
#include "model/result.h"

/* Cases without full feedback are hidden, and hold nothing secret even if they are shown later.
 * A JE has no score, so that the platform reports a failure and gives no zero. */
void gradescope_write(FILE *stream, const struct result *result, const struct problem *problem);

/* Results without tests. SCORE may be NO_SCORE, and TEXT has been escaped. */
char *gradescope_summary(double score, const char *text);
