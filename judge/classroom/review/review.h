/* Keeps an output folder in step with the teacher's entries, while they mark.
 *
 * Only the overrides are the teacher's work, and saving them waits for nothing. All else is made
 * from them, and may lag behind while grade has the folder or the disk is full. The folder is
 * locked only while it is written, so grade can run meanwhile, and its results are then read. */
#pragma once

#include "classroom/review/background_task.h"
#include "classroom/review/reviewed_class.h"

/* It must not be moved once it is set up. A zeroed one may be released. */
struct review {
    const char *folder;
    int lock; /* against another review; 0 if it is not held */
    struct reviewed_class *reviewed;
    int64_t generation; /* how often the folder has been read */
    int64_t stamp;      /* of the folder, when we last read or wrote it */

    struct background_task writer;
    struct output_dir writers_dir;
    bool class_is_unwritten; /* see rewriting_write_class */
    int64_t write_class_at_ns;
    char *files_fault; /* why the files lag behind, or null */
    int64_t retry_at_ns;

    struct background_task regrade;
    char *tried_choices; /* those that it was last started for */
    char *regrade_fault; /* why they have not been judged, or null */
};

/* REVIEW borrows FOLDER, and may be released whether or not this succeeds. */
MUST_CHECK int review_init(struct review *review, const char *folder, struct error *error);
void review_release(struct review *review);

/* The port that was last remembered for the folder, or 0. A browser keeps what it could not save
 * for each port. */
int review_last_port(const struct review *review);
void review_remember_port(const struct review *review, int port);

/* Does what is due. Call it after each save, when the descriptor below is readable, and about once
 * in a second. */
void review_catch_up(struct review *review);
int review_task_fd(const struct review *review); /* may be -1 */

/* Has a regrade that failed tried again. */
void review_retry(struct review *review);

/* Whether every file has all the marks. */
bool review_files_are_current(const struct review *review);

/* Writes whatever still lags behind, and completes the summary of the class. */
MUST_CHECK int review_finish(struct review *review, struct error *error);
