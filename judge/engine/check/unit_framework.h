/* All that differs between the languages in which unit tests can be run.
 *
 * A driver appends lines to the file $JUDGE_REPORT, whose fields are parted by tabs. If
 * $JUDGE_NUMBER is 0 it first lists the tests, as "test NAME" for each and then "listed". It runs
 * them in order from that number on, counting from 1, and may stop after any: "pass NUMBER" or
 * "fail NUMBER MESSAGE". "raised MESSAGE" says that they could not be loaded, and "broken MESSAGE"
 * that this is not the submission's fault. */
#pragma once

#include "engine/build/build.h"
#include "model/check.h"

struct unit_request {
    struct worker *worker;
    const struct build *build; /* of the submission */
    const struct check *check;
    enum variant variant;
};

struct unit_framework {
    const char *language; /* its code in problem packages */
    int start_seconds;    /* added to the time limit, for the framework's own work */

    /* The submission with the tests and a driver. It may have a failure. Null with ERROR set. */
    const struct build *(*build)(const struct unit_request *request, struct error *error);
};

extern const struct unit_framework units_in_c, units_in_cpp, units_in_java, units_in_python;

/* Adds the files of CHECK to RECIPE, and the names of those that are source code to TESTS. It is an
 * error if none is. A file in C counts as one in C++. */
MUST_CHECK int unit_files_add(struct recipe *recipe, const struct check *check,
                              struct strlist *tests, struct error *error);
