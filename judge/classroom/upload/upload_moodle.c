/* Moodle takes its own worksheet back, and a zip whose entries are named as its download's are. */
#include <string.h>

#include "classroom/upload/upload_format.h"
#include "codec/charset.h"

/* Moodle goes by the number, which an underscore in the name would shift. It passes over a file
 * that begins with a dot or a tilde. Every version takes this flat form. */
static char *name_feedback(const char *entry, const struct claim *claim)
{
    (void)entry;
    if (claim->anonymous)
        return NULL;
    AUTO_FREE char *name = charset_composed(claim->name + strspn(claim->name, ".~"));
    for (char *at = name; (at = strpbrk(at, "_\\"));)
        *at = ' ';
    return xasprintf("%s_%s_assignsubmission_file_feedback.html", name, claim->id);
}

/* A cell that differs replaces Moodle's comment, so one that the teacher wrote there is kept. */
static int write_grades(const struct grade_file *file, struct buffer *bytes, struct error *error)
{
    struct roster *roster = &file->gradebook->roster;
    size_t column = file->gradebook->worksheet.comments;
    size_t kept = 0;
    ARRAY_EACH (entry, &roster->entries) {
        if (column == NO_COLUMN || !entry->has_grade)
            continue;
        if (*row_text(roster_row(roster, entry), column))
            kept++;
        else
            table_replace(&roster->table, entry->row, column, file->comments[entry->sheet]);
    }
    if (column == NO_COLUMN)
        strlist_add(file->remarks,
                    "the worksheet has no column \"Feedback comments\", and so gets only grades");
    upload_tell_kept_comments(file, kept);
    return table_render(&roster->table, bytes, error);
}

const struct upload_format moodle_upload = {
    .grades_path = UPLOAD_FILES "/moodle-worksheet.csv",
    .grades_step = "give it to the assignment's \"Upload grading worksheet\" first",
    .export_name = "grading worksheet",
    .takes_comments = true,
    .write_grades = write_grades,
    .feedback_path = UPLOAD_FILES "/moodle-feedback.zip",
    .feedback_step = "give it to \"Upload multiple feedback files in a zip\", which needs the "
                     "assignment's \"Feedback files\"",
    .name_feedback = name_feedback,
};
