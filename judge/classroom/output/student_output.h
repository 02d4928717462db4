/* Settles each student's marks, and stages the results, the works, the feedback and the table of
 * grades. Both grade and merge write through it, so that they cannot differ. */
#pragma once

#include "classroom/output/output_dir.h"
#include "model/marks.h"

#define RESULTS_FILE "results.jsonl"
#define GRADES_FILE "grades.csv"
#define GRADEBOOK_FILE "gradebook.csv"
#define OVERRIDES_FILE "overrides.csv"
#define FEEDBACK_FILES "feedback"

/* A `work` record (record/work.h) for each student and problem, in the order of the results. Each
 * line stands alone, so the files of several output folders can be joined. */
#define WORKS_FILE OUTPUT_DIR_OWN_FOLDER "/works.jsonl"

/* Set the first three fields, and leave the rest zeroed. */
struct student_output {
    struct class_marks *marks;
    struct output_dir *output_dir;
    bool is_shard; /* so it also keeps the marks as they were before they were settled */

    FILE *results;
    FILE *works; /* for the caller to write to */
    FILE *rendered;
};

/* Names each sheet's file of feedback. It needs the whole class. */
void student_output_name_feedback(struct class_marks *marks);

/* Checks that OUTPUT_DIR can take all the files. */
MUST_CHECK int student_output_check(const struct class_marks *marks,
                                    const struct output_dir *output_dir, struct error *error);

MUST_CHECK int student_output_open(struct student_output *files, struct error *error);

/* RENDERED has one for each problem. */
MUST_CHECK int student_output_enter(struct student_output *files, struct mark_sheet *sheet,
                                    const struct rendered_results *rendered, struct error *error);

/* Call it once every sheet has been entered. */
MUST_CHECK int student_output_close(struct student_output *files, struct error *error);
void student_output_release(struct student_output *files);
