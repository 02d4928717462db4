/* Saving inputs as tests. No file is ever replaced. */
#pragma once

#include "model/counterexample.h"
#include "package/package.h"

/* It owns nothing. */
struct new_case {
    const struct buffer *input;
    const struct buffer *answer;   /* null if it has none, which only a plain folder allows */
    const struct test_case *model; /* whose place and settings it gets; null for the last case's */
    const char *stem;              /* it is called STEM-1, or STEM-2 and so on */
};

struct new_case new_case_of(const struct counterexample *found, const char *stem);

/* A zeroed one may be released. */
struct saved_case {
    char *name;       /* of the case: "secret/stress-1" */
    char *input_path; /* absolute */
    bool existed;     /* that case had the same input already, and nothing was written */
};

void saved_case_release(struct saved_case *saved);

/* Call it before the work starts: an archive and a Polygon package cannot take tests. */
MUST_CHECK int save_check(const struct package *package, struct error *error);

/* Whether a case of PROBLEM has these very bytes as its input. */
bool save_is_a_test(const struct problem *problem, const struct buffer *input);

/* Adds a case to the files of PACKAGE, with the package's label before its name. `judge gen` leaves
 * it alone. PACKAGE itself is not changed. */
MUST_CHECK int save_as_test(const struct package *package, struct new_case added,
                            struct saved_case *saved, struct error *error);

/* The same as STEM-1.in and STEM-1.ans in FOLDER, which is made if need be. */
MUST_CHECK int save_in_folder(const char *folder, struct new_case added, struct saved_case *saved,
                              struct error *error);
