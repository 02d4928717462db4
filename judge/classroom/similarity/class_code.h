/* Gathers the code of a class, of earlier classes and of starter files, to be compared.
 *
 * PROBLEMS has the names of the problems, by which files are shared out as for grading. If it is
 * empty, all of a student's files make one work. */
#pragma once

#include "classroom/assemble/bundle.h"
#include "classroom/similarity/corpus.h"
#include "model/result.h"

/* Sets WORK to what BUNDLE, whose files have been given their problems, has for the one with this
 * INDEX. It may get no files. */
void class_code_make_work(struct work *work, const struct student *student,
                          const struct bundle *bundle, const struct strlist *problems,
                          size_t index);

/* Gives WORK the wrong output of its RESULT, if that has one. */
void class_code_add_result(struct work *work, const struct result *result);

/* Adds each student's last attempt that has code, for each problem. The class at PATH is read as
 * download_read does, and its strays are noted unless it is an EARLIER one. */
MUST_CHECK int class_code_add_class(struct corpus *corpus, const char *path, bool earlier,
                                    const struct strlist *problems,
                                    const struct languages *languages, struct error *error);

/* The paths of code that is not the class's own. A zeroed one has none. */
struct other_code {
    struct strlist bases; /* starter code: source files, folders or archives */
    struct strlist earlier_classes;
};

void other_code_release(struct other_code *other);

/* It is an input error if a base has no code that can be compared. */
MUST_CHECK int class_code_add_other(struct corpus *corpus, const struct other_code *other,
                                    const struct strlist *problems,
                                    const struct languages *languages, struct error *error);
