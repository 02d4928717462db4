/* A class on its way to the output folder. These are the steps that grade and merge share. */
#pragma once

#include "classroom/output/output_dir.h"
#include "classroom/roster/gradebook.h"
#include "classroom/similarity/corpus.h"
#include "report/text/class.h"

/* It must not be moved once it is set up. A zeroed one may be released. */
struct graded_class {
    struct class_marks marks;
    struct gradebook gradebook;
    char *column; /* of the gradebook, if the user chose it */
    struct corpus corpus;
    struct class_summary summary;

    /* What the fields above borrow, if they were read from shards. */
    struct strlist texts;
    ARRAY(struct student *) students;
};

/* It owns nothing. */
struct output_request {
    const char *folder;
    const char *overrides; /* null for the usual file in the folder, if that is there */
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
MUST_CHECK int graded_class_open_folder(const struct graded_class *graded_class,
                                        struct output_dir *output_dir, struct error *error);

/* Stages what needs the whole class: the gradebook, the similar pairs and the page. */
MUST_CHECK int graded_class_stage(struct graded_class *graded_class, struct output_dir *output_dir,
                                  bool reuse_ranking, struct error *error);

/* Tells the summary what has changed since the folder's last grades, and commits the files. */
MUST_CHECK int graded_class_commit(struct graded_class *graded_class, struct output_dir *output_dir,
                                   struct error *error);
