/* What is worked out once for a problem, however many submissions are judged on it. */
#pragma once

#include "engine/build/build.h"

struct case_identity {
    /* Covers all that the problem contributes to the result. Only if results are reused does it go
     * by the contents of the files, and so mean anything outside this process. */
    struct digest key;
    struct digest stamp; /* of its files, taken before they were read for the key */
    size_t first_twin;   /* the first and the last case with the same key */
    size_t last_twin;
    size_t first_sibling; /* the first case that can share its repeated runs */
};

struct prepared_problem {
    const struct build *output_validator; /* each of these is null if the problem has none */
    const struct build *interactor;
    const struct build *static_validator;
    const struct build *grader;
    struct case_identity *cases;
    struct digest key; /* if results are reused: of all that the cases' results have in common */
};

/* Differs whenever one of the files of TEST has been written to, even if it was restored. */
struct digest prepared_problem_case_stamp(const struct test_case *test);

/* The key that TEST would get at this moment, where results are reused. */
struct digest prepared_problem_case_key(struct worker *worker, const struct test_case *test);

/* It belongs to PROBLEM. Returns null with ERROR set. */
const struct prepared_problem *prepared_problem_get(struct worker *worker,
                                                    const struct problem *problem,
                                                    bool reuse_results, struct error *error);
