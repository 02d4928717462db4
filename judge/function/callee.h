/* Which of a solution's functions its examples are for. A page does not print the name. */
#pragma once

#include "function/examples.h"
#include "function/survey.h"

struct callee {
    const struct found_function *function;
    const struct found_function *inverse; /* as decode is to encode; or null */
    bool has_rivals;                      /* the solution has other functions */
};

/* INPUT is an example's. WANTED is the name that the user gave, or null. Unless just one function
 * is left, this is an input error. CALLEE points into SURVEY. */
MUST_CHECK int callee_choose(struct callee *callee, const struct survey *survey,
                             const struct notation *input, const char *wanted, struct error *error);

/* The parameter at INDEX, not counting those that C has for the lengths of arrays; or null. */
const struct written_parameter *callee_parameter(const struct binding *binding,
                                                 const struct found_function *function,
                                                 size_t index);

/* Whether FUNCTION can be called with COUNT values. */
bool callee_takes(const struct binding *binding, const struct found_function *function,
                  size_t count);

/* How many of the values in INPUT are passed to FUNCTION. The `pos` of `head = [1,2], pos = 0` only
 * says where the list's end points. */
size_t callee_count_arguments(const struct binding *binding, const struct found_function *function,
                              const struct notation *input);
