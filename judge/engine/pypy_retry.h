/* Contests run Python under PyPy, so a package's example may be too slow only for CPython. */
#pragma once

#include "engine/engine.h"

/* Whether RESULT is of a language whose entry in the table has `pypy`. */
bool pypy_is_cpython(const struct engine *engine, const struct result *result);

/* Whether RESULT is of a run under CPython in which a case passed the time limit. */
bool pypy_may_help(const struct engine *engine, const struct result *result);

/* The submission of JOB, which ran under CPython, as one for PyPy. It borrows all that it holds,
 * and is not to be released. */
struct program pypy_program(const struct engine *engine, const struct job *job);
