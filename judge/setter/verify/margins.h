/* How far the examples stay from the time limit, on both sides. */
#pragma once

#include "setter/verify/examples.h"

/* Whether a run of the case at INDEX could show a margin above the limit that CHECK lacks.
 */
bool margins_want_case(const struct example_check *check, size_t index);

/* Widens or narrows VERIFICATION's margins by CHECK, and warns if it comes too near the
 * limit. */
void margins_report(const struct example_check *check, struct verification *verification);
