/* Looking for an input that tells a program from the reference. */
#pragma once

#include "setter/stress/generator_calls.h"
#include "setter/stress/input_store.h"
#include "setter/stress/stress_context.h"

/* An input that is not generated. */
struct given_input {
    const char *name;
    const char *path;
    const struct test_case *model; /* the case of the problem that it is, or null */
};

struct search {
    /* The inputs follow from this alone, small ones first, and the first that fails is the one that
     * is found, however many workers there are. */
    uint64_t seed;
    struct budget budget; /* it counts inputs */

    const struct generator_calls *calls; /* in place of the package's, and not empty; may be null */

    /* May be null. All searches that share one must have the same stress context, seed and
     * calls. */
    struct input_store *store;

    bool validates_all; /* and not only a sample of the inputs that pass */

    /* If there are any of these, they are tried in place of the generator's. */
    const struct given_input *given;
    size_t given_count;
};

/* Fills in a zeroed REPORT, and a zeroed FOUND if SUBMISSION fails on an input that is valid and on
 * which the reference is accepted. It is an error if there is no generator, or if no input could be
 * used. Both may be released whether or not this succeeds. */
MUST_CHECK int search_run(struct stress_context *stress_context,
                          const struct built_submission *submission, const struct search *search,
                          struct counterexample *found, struct search_report *report,
                          struct error *error);
