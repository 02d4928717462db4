/* The flags with which `judge run` takes its problem from pasted examples. */
#pragma once

#include "cli/common/judge_target.h"

extern const struct flag flag_examples;
extern const struct flag flag_function;
extern const struct flag flag_any_order;
extern const struct flag flag_any_order_nested;

/* Refuses a flag that needs --examples without it, and one that cannot go with it. */
MUST_CHECK int examples_flags_check(const struct invocation *invocation, struct error *error);

/* Makes the problem from the examples in the file that TARGET has as its problem. */
MUST_CHECK int examples_flags_load_problem(struct package *package,
                                           const struct invocation *invocation,
                                           const struct judge_target *target, struct error *error);
