/* Finds the student whom a teacher means by a name, an id, or both. */
#pragma once

#include "base/error.h"
#include "classroom/roster/name_index.h"
#include "model/marks.h"

/* A zeroed one may be released. */
struct student_lookup {
    const struct class_marks *marks;
    struct name_index name_index;
    struct map sheet_ids; /* and the titles, such as "Ann Lee (12)" */
};

void student_lookup_init(struct student_lookup *lookup, const struct class_marks *marks);
void student_lookup_release(struct student_lookup *lookup);

/* Sets *INDEX to their sheet. It is an input error if TEXT fits nobody or several. CAVEAT ends the
 * message for the first. */
MUST_CHECK int student_lookup_find(const struct student_lookup *lookup, const char *text,
                                   const char *caveat, size_t *index, struct error *error);
