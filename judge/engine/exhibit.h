/* A debug build of a submission, laid out with one case so that it can be run by hand. */
#pragma once

#include "base/workspace.h"
#include "engine/engine.h"

/* Relative to the working folder. */
#define EXHIBIT_BUILD "../build" /* the sources as the compiler saw them, and what it made */
#define EXHIBIT_INPUT "../input"

/* A zeroed exhibit may be released, which removes its files. */
struct exhibit {
    struct workspace workspace;
    char *folder;        /* the working folder, filled as it is for judging */
    struct strlist argv; /* to be run there, with the case's arguments */
    bool reads_stdin;    /* from EXHIBIT_INPUT; otherwise the input is in a named file */
};

/* ENGINE must have no uncollected jobs, and the language must offer VARIANT_DEBUG. A submission
 * that does not compile gives an input error. */
MUST_CHECK int exhibit_init(struct exhibit *exhibit, struct engine *engine,
                            const struct problem *problem, const struct program *submission,
                            const struct test_case *test, struct error *error);
void exhibit_release(struct exhibit *exhibit);
