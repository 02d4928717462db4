/* A class on its way to the output folder. These are the steps that grade, merge and review share.
 */
#pragma once

#include "classroom/output/output_dir.h"
#include "classroom/roster/gradebook.h"
#include "classroom/similarity/corpus.h"
#include "classroom/upload/upload.h"
#include "report/text/class.h"

/* It must not be moved once it is set up. A zeroed one may be released. */
struct graded_class {
    struct class_marks marks;
    const struct platform *platform; /* that the download is from */
    struct gradebook gradebook;
    char *column; /* of the gradebook, if the user chose it */
    struct corpus corpus;
    struct upload upload;
    struct class_summary summary;
    size_t log_length;          /* of the browser's entries, when the overrides were read */
    bool is_from_first_release; /* it was read from shards that lack what is returned */

    /* What the fields above borrow, if they were read from an output folder. */
    struct strlist texts;
    ARRAY(struct student *) students;
};

/* It owns only its arguments. */
struct output_request {
    const char *folder;
    const char *overrides;    /* null for the usual file in the folder, if that is there */
    struct strlist arguments; /* that would have grade do the same again, but for the folder */
    void (*warn)(const char *message);
};

void graded_class_init(struct graded_class *graded_class, const char *folder);
void graded_class_release(struct graded_class *graded_class);

/* Whether its output folder, which need not exist yet, is FOLDER or lies in it. */
bool graded_class_writes_into(const struct graded_class *graded_class, const char *folder);

/* Sets *PATH to the file of overrides, which GRADED_CLASS owns, or to null if there is none. */
MUST_CHECK int graded_class_find_overrides(struct graded_class *graded_class,
                                           const struct output_request *request, const char **path,
                                           struct error *error);

/* Locks the folder, and checks that it can take the files. */
MUST_CHECK int graded_class_open_folder(struct graded_class *graded_class,
                                        struct output_dir *output_dir, struct error *error);

/* Stages the table of grades, and the gradebook unless it is a shard. */
MUST_CHECK int graded_class_stage_tables(struct graded_class *graded_class,
                                         struct output_dir *output_dir, struct error *error);

/* Stages those and all else that needs the whole class: the uploads, the similar pairs, the page
 * and what review needs. */
MUST_CHECK int graded_class_stage(struct graded_class *graded_class,
                                  const struct output_request *request,
                                  struct output_dir *output_dir, bool reuse_ranking,
                                  struct error *error);

/* Tells the summary what has changed since the folder's last grades, and commits the files. */
MUST_CHECK int graded_class_commit(struct graded_class *graded_class, struct output_dir *output_dir,
                                   struct error *error);
