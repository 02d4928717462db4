/* Setting how a case's output is matched, for an assignment and for `--match`. */
#pragma once

#include "codec/yaml.h"
#include "model/problem.h"

/* Reads `match`, `ignore_case`, `tolerance` and `output_validator_args` into TEST. Those of OWN,
 * which may be null, come before those of SHARED. */
MUST_CHECK int matching_read(const struct node *own, const struct node *shared,
                             struct test_case *test, struct error *error);

/* Whether what TEST prints does not matter. An engine must have prepared its problem. */
bool matching_takes_any_output(const struct test_case *test);

/* Refuses a pattern of TEST that has a mistake, or that is left to the reference. */
MUST_CHECK int matching_check_patterns(const struct test_case *test, struct error *error);
