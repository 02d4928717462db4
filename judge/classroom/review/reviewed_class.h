/* A graded class, read back from its output folder, with the teacher's entries as they are now. */
#pragma once

#include "classroom/marks/entry_log.h"
#include "classroom/output/kept_marks.h"
#include "classroom/output/origin.h"
#include "classroom/similarity/similar_pairs.h"

struct reviewed_student {
    struct kept_place place;
    ARRAY(struct mark) judged; /* the marks before any override */
    char *record;              /* for the page */
    int64_t revision;          /* at which that last changed */
    bool is_unwritten;         /* the student's feedback is older than that */
};

/* The file of overrides, which a spreadsheet may change at any time. */
struct followed_overrides {
    char *path;
    char *seed;         /* is read while that does not exist; or null */
    bool is_required;   /* the teacher named it */
    struct buffer seen; /* what it held at the last look */
    struct buffer good; /* what it last held without a fault, and what the sheets have */
    struct overrides parsed;
    char *fault; /* why the two differ, or null */
};

struct reviewed_class {
    struct graded_class graded_class;
    struct origin origin;
    bool has_moved; /* since it was graded */
    struct similar_pairs similar;
    int works; /* WORKS_FILE as it was when the rest was read */

    struct student_lookup lookup;
    struct reviewed_student *students; /* one for each sheet */
    int64_t revision;
    struct followed_overrides overrides;
    struct entry_log log;
    ARRAY(size_t) overwritten; /* entries of the log that the overrides do not have */
};

/* Fails, with an input error that says what it is instead, unless FOLDER could be reviewed. */
MUST_CHECK int reviewed_class_check_folder(const char *folder, struct error *error);

/* It has no overrides yet, and borrows FOLDER, which OUTPUT_DIR has locked. Returns null with ERROR
 * set. */
struct reviewed_class *reviewed_class_new(const char *folder, const struct output_dir *output_dir,
                                          struct error *error);
void reviewed_class_free(struct reviewed_class *reviewed);

/* Settles the marks with the overrides that the sheets have, and notes whose have changed. */
void reviewed_class_settle(struct reviewed_class *reviewed);

/* Spells the choices that have not been judged yet; null if there are none. */
char *reviewed_class_unjudged_choices(const struct reviewed_class *reviewed);
