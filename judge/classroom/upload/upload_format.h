/* How a platform takes grades and feedback back. docs/returning.md says how much of this is known
 * from its makers. */
#pragma once

#include "classroom/roster/gradebook.h"
#include "report/feedback_facts.h"

/* What a file of grades is made from. It owns nothing. */
struct grade_file {
    struct gradebook *gradebook; /* which has been filled in */
    char *const *comments;       /* for each sheet, its feedback as HTML in ASCII; or null */
    struct strlist *remarks;     /* for the teacher */
};

struct upload_format {
    const char *grades_path;
    const char *grades_step; /* follows that path in the summary */
    const char *export_name; /* of what the teacher has to give with --gradebook */
    bool takes_comments;
    int (*write_grades)(const struct grade_file *file, struct buffer *bytes, struct error *error);

    /* The rest is null where there is no way to upload files. */
    const char *feedback_path;
    const char *feedback_step;

    /* The name in that zip for the one who has CLAIM on ENTRY of the download; or null. */
    char *(*name_feedback)(const char *entry, const struct claim *claim);

    /* Makes the file for such a NAME, where that is not simply the page. Returns 1 if the student
     * will not be able to open it at once, or else 0 or -1. */
    int (*write_feedback)(const char *name, const struct feedback *feedback, struct buffer *bytes,
                          struct error *error);
};

/* Tells the teacher that so many students keep a comment that the platform has already. */
void upload_tell_kept_comments(const struct grade_file *file, size_t count);

extern const struct upload_format blackboard_upload;
extern const struct upload_format brightspace_upload;
extern const struct upload_format canvas_upload;
extern const struct upload_format moodle_upload;

#define UPLOAD_FILES "upload"
