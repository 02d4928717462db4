/* Making a counterexample smaller. */
#pragma once

#include "setter/stress/stress_context.h"

/* Replaces FOUND, which search_run gave for SUBMISSION, by the smallest input that it comes upon
 * that is valid, on which the reference is accepted, and on which SUBMISSION fails in the same way.
 * BUDGET counts candidates. FOUND is a true counterexample even after an error. */
MUST_CHECK int shrink_run(struct stress_context *stress_context,
                          const struct built_submission *submission, const struct budget *budget,
                          struct counterexample *found, struct shrink_report *report,
                          struct error *error);
