/* Chooses some of a problem's cases by their names. */
#pragma once

#include "model/problem.h"

/* Sets *CHOSEN to a new array with a flag for each case, or to null if there are no PATTERNS and
 * not SAMPLES_ONLY. A pattern names a case or a group that holds it, or failing that the last part
 * of a case's name. One that matches nothing is an input error. */
MUST_CHECK int case_patterns_choose(const struct problem *problem, const struct strlist *patterns,
                                    bool samples_only, bool **chosen, struct error *error);
