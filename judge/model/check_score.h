/* What the checks of an assignment add to the result of its cases. */
#pragma once

#include "model/problem.h"
#include "model/result.h"

/* Call it after tally_finish or tally_refuse. FOUND has the results of each check of PROBLEM, which
 * it takes. It is null if the checks were not run. */
void check_score_add_take(struct result *result, const struct problem *problem,
                          struct check_results *found);
