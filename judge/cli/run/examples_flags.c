/* Reads --examples and the flags that go with it. */
#include "cli/run/examples_flags.h"

#include "cli/common/invocation.h"
#include "cli/common/judge_flags.h"
#include "package/pasted_examples.h"

const struct flag flag_examples = {
    .name = "examples",
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Call a function on examples from LeetCode",
};
const struct flag flag_function = {
    .name = "function",
    .kind = FLAG_TEXT,
    .value_name = "NAME",
    .help = "The function that the examples are for",
};
const struct flag flag_any_order = {
    .name = "any-order",
    .help = "Its result's items may come in any order",
};
const struct flag flag_any_order_nested = {
    .name = "any-order-nested",
    .help = "So may those of each array in the result",
};

/* The first of FLAGS, which end with null, that was given; or null. */
static const struct flag *find_given(const struct invocation *invocation,
                                     const struct flag *const *flags)
{
    while (*flags && !flag_given(invocation, *flags))
        flags++;
    return *flags;
}

int examples_flags_check(const struct invocation *invocation, struct error *error)
{
    static const struct flag *const dependent[] = {&flag_function, &flag_any_order,
                                                   &flag_any_order_nested, NULL};
    static const struct flag *const opposed[] = {&flag_match, &flag_input_file, &flag_output_file,
                                                 NULL};
    bool given = flag_given(invocation, &flag_examples);
    const struct flag *misplaced = find_given(invocation, given ? opposed : dependent);
    if (misplaced)
        return error_input(error, "--%s %s --examples", misplaced->name,
                           given ? "cannot be combined with" : "needs");
    return 0;
}

int examples_flags_load_problem(struct package *package, const struct invocation *invocation,
                                const struct judge_target *target, struct error *error)
{
    AUTO(program) solution = {0};
    const struct pasted_examples request = {
        .path = target->problem,
        .solution = &solution,
        .function = flag_text(invocation, &flag_function),
        .any_order = flag_given(invocation, &flag_any_order_nested) ? ANY_ORDER_NESTED
                     : flag_given(invocation, &flag_any_order)      ? ANY_ORDER_OUTER
                                                                    : ANY_ORDER_NONE,
    };
    if (judge_target_gather(invocation, target, &solution, error) < 0)
        return -1;
    if (flag_given(invocation, &flag_checker) && request.any_order != ANY_ORDER_NONE)
        return error_input(error, "--any-order has no effect, as a checker judges the output");
    return pasted_examples_load(package, &request, error);
}
