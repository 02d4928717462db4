/* How far the examples stay from the time limit, on both sides. */
#pragma once

#include "audit/examples.h"

/* Whether a run of the case at INDEX could show a margin above the limit that HEARING lacks. */
bool margins_want_case(const struct hearing *hearing, size_t index);

/* Widens or narrows REVIEW's margins by HEARING, and warns if it comes too near the limit. */
void margins_report(const struct hearing *hearing, struct review *review);
