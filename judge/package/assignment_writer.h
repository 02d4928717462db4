/* Writing an assignment out again, for students or for another machine.
 *
 * It is written from the problem as it was read, so the copy has only files that judging uses, and
 * none of the teacher's comments. It has no reference, whose outputs are written down instead, and
 * no rubric. */
#pragma once

#include "package/package.h"

struct assignment_copy {
    const struct package *package; /* which an engine has prepared */
    int folder;                    /* empty, and the copy's own */

    /* Otherwise the copy has nothing that is hidden, and of its base only the open
     * tests that need no validator. A whole copy expects that base in ../base. */
    bool is_whole;

    struct strlist left_out; /* what a student cannot check with it, each as a phrase */
};

#define ASSIGNMENT_COPY_BASE "base"

/* Whether PACKAGE is one, and so can be written. */
bool package_is_assignment(const struct package *package);

MUST_CHECK int assignment_write(struct assignment_copy *copy, struct error *error);
void assignment_copy_release(struct assignment_copy *copy);
