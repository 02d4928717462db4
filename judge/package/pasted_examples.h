/* A problem that is made of examples from a LeetCode page, and of the solution's own signature. */
#pragma once

#include "package/package.h"

enum any_order {
    ANY_ORDER_NONE,
    ANY_ORDER_OUTER,  /* the items of the result */
    ANY_ORDER_NESTED, /* and those of each array in it */
};

struct pasted_examples {
    const char *path;
    const struct program *solution;
    const char *function; /* its name, or null to tell from the examples */
    enum any_order any_order;
};

/* PACKAGE may be released whether or not this succeeds. */
MUST_CHECK int pasted_examples_load(struct package *package, const struct pasted_examples *request,
                                    struct error *error);
