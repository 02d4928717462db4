/* Contests run Python under PyPy, so a package's example may be too slow only for CPython. */
#pragma once

#include "model/problem.h"
#include "model/result.h"

bool pypy_is_cpython(const struct result *result);

/* Whether RESULT is of a run under CPython in which a case passed the time limit. */
bool pypy_may_help(const struct result *result);

/* PROGRAM as one for PyPy. It borrows all that it holds, and is not to be released. */
struct program pypy_program(const struct program *program);
