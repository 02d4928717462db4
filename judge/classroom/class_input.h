/* What the files of a request hold: the policy, the class and the teacher's tables. */
#pragma once

#include "classroom/grade_request.h"
#include "classroom/import/download.h"
#include "classroom/marks/policy.h"

/* It must not be moved once it is read. A zeroed one may be released. */
struct class_input {
    const struct grade_request *request;
    const struct problem **problems;
    struct strlist problem_names;
    struct policy policy;
    struct download download;
    const char *overrides; /* the path of those that were applied, or null */

    /* It has a sheet for everyone, and the request's other code. */
    struct graded_class graded_class;
};

/* Changes nothing on the disk. INPUT borrows REQUEST, and may be released whether or not this
 * succeeds. */
MUST_CHECK int class_input_read(struct class_input *input, const struct grade_request *request,
                                struct error *error);
void class_input_release(struct class_input *input);
