/* The calls of a package's generator that a search makes. */
#pragma once

#include "model/stencil.h"
#include "package/package.h"

struct calls {
    ARRAY(struct call {
        struct stencil stencil;
        const struct test_case *model; /* whose settings its inputs are judged with */
    }) list;
};

/* There is at least one call afterwards. CALLS must start zeroed, and may be released whether or
 * not this succeeds. */
MUST_CHECK int calls_init(struct calls *calls, const struct package *package, struct error *error);
void calls_release(struct calls *calls);

/* The model for an input that comes from none of the cases: the last that is run, which as a rule
 * is in the group with the widest constraints. */
const struct test_case *calls_usual_model(const struct problem *problem);
