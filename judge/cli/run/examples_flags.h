/* The flags with which `judge run` takes its problem from pasted examples. */
#pragma once

#include "cli/common/judge_target.h"

extern const struct flag flag_examples;
extern const struct flag flag_function;
extern const struct flag flag_any_order;
extern const struct flag flag_any_order_nested;

/* As judge_target_init, but with --examples every operand is a source, and the problem is that
 * file. */
MUST_CHECK int examples_flags_find_target(struct judge_target *target,
                                          const struct invocation *invocation, struct error *error);

/* As package_load, but with --examples it makes the problem from those. */
MUST_CHECK int examples_flags_load_problem(struct package *package,
                                           const struct invocation *invocation,
                                           const struct judge_target *target, struct error *error);
