/* An input on which a program fails, and the account of the search for one. */
#pragma once

#include "model/problem.h"
#include "model/result.h"

/* A zeroed one stands for none. */
struct counterexample {
    struct buffer input;
    struct buffer expected;     /* what the reference printed; empty where answers are */
    struct case_result failure; /* its evidence has what the program printed */
    int64_t reference_ns;       /* the CPU time of the reference on it */

    /* The problem's case whose arguments, files and validators' settings it was judged with. */
    const struct test_case *model;

    char *origin;           /* the generator's call, or the case, that it was shrunk from */
    int64_t original_bytes; /* of that input */
    bool validated;         /* an input validator accepted it */
    bool flaky;             /* the program has also been seen not to fail so on the same input */
    bool unrepeatable;      /* the generator's call gives another input each time */
};

static inline bool counterexample_found(const struct counterexample *counterexample)
{
    return counterexample->failure.verdict != VERDICT_NONE;
}

/* Leaves it zeroed. */
void counterexample_release(struct counterexample *counterexample);

/* Why a search, or a shrinking, ended. */
enum stopping {
    STOPPED_DONE, /* it found an input; or nothing was left to try */
    STOPPED_FOR_COUNT,
    STOPPED_FOR_TIME,
    STOPPED_FOR_SIZE, /* the input is too large to be shrunk */
    STOPPED_ON_REQUEST,
};

/* Why an input says nothing about the program. */
enum waste {
    WASTE_GENERATOR, /* the generator failed */
    WASTE_INVALID,   /* an input validator rejected it */
    WASTE_REFERENCE, /* the reference failed on it */
    WASTE_COUNT,
};

/* "the generator failed" and so on. */
const char *waste_cause(enum waste waste);

struct search_report {
    enum stopping stopping;
    int64_t wall_ns;
    size_t inputs;   /* all that were drawn */
    size_t judged;   /* those on which the program got a verdict that counts */
    size_t repeated; /* those that had been drawn before */
    int64_t largest_bytes;
    struct wasted {
        size_t count;
        char *first; /* what happened to the first of them; not escaped */
    } wasted[WASTE_COUNT];
};

void search_report_release(struct search_report *report);

struct shrink_report {
    enum stopping stopping;
    int64_t wall_ns;
    size_t candidates;
    size_t steps; /* the candidates that stood */
};
