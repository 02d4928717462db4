/* Settles each student's marks, and stages the results, the works, the feedback and the table of
 * grades. Both grade and merge write through it, so that they cannot differ. */
#pragma once

#include "classroom/outbox.h"
#include "model/marks.h"

#define RESULTS_FILE "results.jsonl"
#define GRADES_FILE "grades.csv"
#define GRADEBOOK_FILE "gradebook.csv"
#define OVERRIDES_FILE "overrides.csv"
#define FEEDBACK_FILES "feedback"

/* A `work` record (record/work.h) for each student and problem, in the order of the results. Each
 * line stands alone, so the files of several output folders can be joined. */
#define WORKS_FILE OUTBOX_OWN_FOLDER "/works.jsonl"

/* Set the first three members, and leave the rest zeroed. */
struct student_files {
    struct class_marks *marks;
    struct outbox *outbox;
    bool is_shard; /* so it also keeps the marks as they were before they were settled */

    FILE *results;
    FILE *works; /* for the caller to write to */
    FILE *conclusions;
};

/* Names each sheet's file of feedback. It needs the whole class. */
void student_files_name_feedback(struct class_marks *marks);

/* Checks that OUTBOX can take all the files. */
MUST_CHECK int student_files_check(const struct class_marks *marks, const struct outbox *outbox,
                                   struct error *error);

MUST_CHECK int student_files_open(struct student_files *files, struct error *error);

/* CONCLUSIONS has one for each problem. */
MUST_CHECK int student_files_enter(struct student_files *files, struct sheet *sheet,
                                   const struct conclusions *conclusions, struct error *error);

/* Call it once every sheet has been entered. */
MUST_CHECK int student_files_close(struct student_files *files, struct error *error);
void student_files_release(struct student_files *files);
