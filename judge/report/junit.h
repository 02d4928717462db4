/* Results and checks as JUnit XML, which CI systems display. */
#pragma once

#include <stdio.h>

#include "model/result.h"

enum junit_outcome {
    JUNIT_PASSED,
    JUNIT_FAILED,
    JUNIT_ERROR, /* the judge could not tell */
    JUNIT_SKIPPED,
};

/* A submission or another check. The strings may hold any bytes. */
struct junit_test {
    const char *suite; /* the problem */
    const char *name;
    enum junit_outcome outcome;
    const char *reason;          /* why it did not pass; may be null, or have several lines */
    const struct result *result; /* gives the time and the details; null if nothing was judged */
};

/* The test that RESULT was accepted. It borrows from RESULT. */
struct junit_test junit_test_accepted(const struct result *result);

/* Writes a whole document. Suites come in the order of their first tests. */
void junit_write(FILE *stream, const struct junit_test *tests, size_t count);
