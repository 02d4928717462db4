/* Inputs from a problem's generator with the answers of its reference, kept in memory. */
#pragma once

#include "model/problem.h"

struct generated_case {
    const struct test_case *model; /* whose arguments, files and settings it is judged with */
    struct buffer input;
    struct buffer answer;
};

/* A zeroed list is empty. */
struct generated_cases {
    ARRAY(struct generated_case) all;
};

void generated_cases_release(struct generated_cases *cases);
