/* Grades a class, from a request to its output folder.
 *
 * There are three steps, so that bad input is found before an engine is needed, and so that a
 * caller can have no other thread by the time that the files are moved into place. */
#pragma once

#include "classroom/class_input.h"
#include "classroom/marks/grading.h"
#include "classroom/shard/shard_head.h"

/* It must not be moved once it is set up. A zeroed one may be released. */
struct grade_run {
    struct class_input input; /* its graded_class gets the marks and the summary */
    struct shard_head head;
    struct workspace upload_folder;
    struct output_dir output_dir;
    struct student_output files;
    struct grading grading;
};

/* Reads and checks what REQUEST names, and locks the output folder. RUN borrows REQUEST, and may be
 * released whether or not this succeeds. */
MUST_CHECK int grade_run_init(struct grade_run *run, const struct grade_request *request,
                              struct error *error);

/* Judges every student, and stages their files. It refuses an ENGINE whose sandbox leaves files
 * open, unless the request allows that. ENGINE must be idle, and is so again afterwards. */
MUST_CHECK int grade_run_judge(struct grade_run *run, struct engine *engine,
                               struct progress *progress, struct error *error);

/* The last step for a class or a shard: adds the files of the whole, and moves all into place. */
MUST_CHECK int grade_run_commit(struct grade_run *run, struct error *error);

/* The last step for an upload: appends the text that its student is to read. */
MUST_CHECK int grade_run_read_feedback(const struct grade_run *run, struct buffer *feedback,
                                       struct error *error);

void grade_run_release(struct grade_run *run);
