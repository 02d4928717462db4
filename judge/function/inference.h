/* The signature of a solution, from its own declarations and the examples that it is for. */
#pragma once

#include "function/examples.h"
#include "function/survey.h"

/* Fills in a zeroed SIGNATURE, which may be released either way. WANTED is the function's name, or
 * null. If there was a choice of functions, NOTES is told of it. What is in doubt is an input error
 * that names its place in the source. The examples' values are not checked against the types. */
MUST_CHECK int signature_infer(struct signature *signature, const struct survey *survey,
                               const struct examples *examples, const char *wanted,
                               struct strlist *notes, struct error *error);
