/* The outputs that an assignment leaves to its reference. */
#pragma once

#include "model/problem.h"

struct worker;

/* Puts them at the paths that the cases name, once for each problem. A reference that fails on a
 * case is an error. */
MUST_CHECK int reference_outputs_make(struct worker *worker, const struct problem *problem,
                                      struct error *error);
