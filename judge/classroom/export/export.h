/* Exporting an assignment. */
#pragma once

#include "engine/engine.h"
#include "package/package.h"

struct export_request {
    struct engine *engine;
    const struct package *package;
    const char *path; /* which must not exist */

    /* For Gradescope. Each may be null. */
    const char *policy;
    const char *sandbox; /* the name of a tier */

    /* What came of it. */
    double points;           /* that the export can give */
    struct strlist left_out; /* see struct assignment_copy */
};

/* Writes a folder, or a zip if the path ends so, with nothing hidden in it. */
MUST_CHECK int export_for_students(struct export_request *request, struct error *error);

/* Writes the zip of an autograder, which holds the judge's own source. */
MUST_CHECK int export_for_gradescope(struct export_request *request, struct error *error);

void export_request_release(struct export_request *request);
