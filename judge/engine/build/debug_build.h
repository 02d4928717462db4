/* A debug build of a submission, laid out with one case so that it can be run by hand. */
#pragma once

#include "base/workspace.h"
#include "engine/engine.h"

/* Relative to the working folder. */
#define DEBUG_BUILD_FILES "../build" /* the sources as the compiler saw them, and what it made */
#define DEBUG_BUILD_INPUT "../input"

/* A zeroed one may be released, which removes its files. */
struct debug_build {
    struct workspace workspace;
    char *folder;        /* the working folder, filled as it is for judging */
    struct strlist argv; /* to be run there, with the case's arguments */
    bool reads_stdin;    /* from DEBUG_BUILD_INPUT; otherwise the input is in a named file */
};

/* ENGINE must be idle, and the language must offer VARIANT_DEBUG. A submission that does not
 * compile gives an input error. */
MUST_CHECK int debug_build_init(struct debug_build *debug, struct engine *engine,
                                const struct problem *problem, const struct program *submission,
                                const struct test_case *test, struct error *error);
void debug_build_release(struct debug_build *debug);
