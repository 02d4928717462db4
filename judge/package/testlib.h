/* Programs that are written with testlib, wherever they lie. */
#pragma once

#include "base/error.h"
#include "model/problem.h"

enum testlib_role {
    TESTLIB_NONE,
    TESTLIB_CHECKER,
    TESTLIB_INTERACTOR,
    TESTLIB_VALIDATOR,
    TESTLIB_GENERATOR,
};

/* Sets *ROLE to what PROGRAM is to testlib, and gives it testlib.h if it lacks that. The header is
 * looked for from the program's own folder up to the one above that of PROBLEM.
 *
 * A checker or an interactor that has been adapted to the Kattis protocol gets the header too, but
 * has no role. Neither has a program with a script to build or to run it. */
MUST_CHECK int testlib_adopt(struct program *program, const struct problem *problem,
                             enum testlib_role *role, struct error *error);

/* If PROGRAM is an interactor and a checker side by side, moves the checker into a zeroed CHECKER.
 * Call it before testlib_adopt. */
MUST_CHECK int testlib_split_off_checker(struct program *program, struct program *checker,
                                         struct error *error);
