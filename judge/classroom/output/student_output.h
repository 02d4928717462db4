/* Settles each student's marks, and stages the files that have a part for each student. Grade,
 * merge and review all write through it, so that they cannot differ. */
#pragma once

#include "classroom/output/kept_files.h"
#include "classroom/upload/upload.h"

#define RESULTS_FILE "results.jsonl"
#define GRADES_FILE "grades.csv"
#define GRADEBOOK_FILE "gradebook.csv"
#define OVERRIDES_FILE "overrides.csv"
#define FEEDBACK_FILES "feedback"
#define FEEDBACK_PAGES "feedback-html"

/* Set the first four fields, and leave the rest zeroed. */
struct student_output {
    struct class_marks *marks;
    struct output_dir *output_dir;

    /* Null if the folder has the marks and the feedback already, and only lacks the rest. */
    const struct kept_files *kept;
    struct upload *upload; /* may be null */

    FILE *results;
    FILE *works;
    FILE *rendered;
};

/* Names each sheet's file of feedback. It needs the whole class. */
void student_output_name_feedback(struct class_marks *marks);

/* Checks that OUTPUT_DIR can take all the files. */
MUST_CHECK int student_output_check(const struct class_marks *marks,
                                    const struct output_dir *output_dir, struct error *error);

MUST_CHECK int student_output_open(struct student_output *files, struct error *error);

/* The marks of SHEET are as they were judged. RENDERED has one for each problem. */
MUST_CHECK int student_output_enter(struct student_output *files, struct mark_sheet *sheet,
                                    const struct rendered_results *rendered, struct error *error);

/* Call it once every sheet has been entered. */
MUST_CHECK int student_output_close(struct student_output *files, struct error *error);
void student_output_release(struct student_output *files);

/* Only the feedback of one SHEET, which is settled. */
MUST_CHECK int student_output_stage_feedback(struct output_dir *output_dir,
                                             const struct class_marks *marks,
                                             const struct mark_sheet *sheet,
                                             const struct rendered_results *rendered,
                                             struct error *error);
