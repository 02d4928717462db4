/* The calls of a package's generators that a search makes. */
#pragma once

#include "model/args_template.h"
#include "package/package.h"

struct generator_calls {
    ARRAY(struct call {
        struct args_template args_template;
        const struct test_case *model; /* whose settings its inputs are judged with */
        size_t generator;
    }) list;
};

/* There is at least one call afterwards. CALLS must start zeroed, and may be released whether or
 * not this succeeds. */
MUST_CHECK int generator_calls_init(struct generator_calls *calls, const struct package *package,
                                    struct error *error);

/* Fills a zeroed LARGEST with CALLS at their largest sizes; it gets none if no call has a size.
 *
 * A search works its way up from the smallest sizes, and in a few hundred inputs it does not reach
 * the top, which is the only place where a narrow type or a short array shows. */
void generator_calls_init_largest(struct generator_calls *largest,
                                  const struct generator_calls *calls,
                                  const struct problem *problem);

void generator_calls_release(struct generator_calls *calls);

/* The model for an input that comes from none of the cases: the last that is run, which as a rule
 * is in the group with the widest constraints. */
const struct test_case *generator_calls_usual_model(const struct problem *problem);
