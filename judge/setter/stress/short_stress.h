/* A fixed set of generated cases, for holding many programs against the reference at little cost.
 */
#pragma once

#include "engine/engine.h"
#include "model/generated_case.h"

/* Adds valid inputs from the generator of the package that PROBLEM was loaded from, mostly small
 * ones, and the same ones each time. It adds none if there is no generator or no reference. CASES
 * borrow from PROBLEM. ENGINE must be idle. */
MUST_CHECK int short_stress_generate(struct engine *engine, const struct problem *problem,
                                     struct limits limits, struct generated_cases *cases,
                                     struct error *error);
