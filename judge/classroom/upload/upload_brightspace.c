/* Brightspace takes a table with only the ids and the grades, and a zip with the folders of its
 * download. */
#include <string.h>

#include "classroom/upload/upload_format.h"
#include "codec/charset.h"

#define DASH " - "

/* Where the date could not be read, it is still at the start of the claim's file. */
static char *name_feedback(const char *entry, const struct claim *claim)
{
    const char *end = strchrnul(entry, '/');
    if (claim->file < end && claim->time_s != 0)
        end = claim->file - strlen(DASH);
    else if (!*end && strstr(claim->file, DASH))
        end = strstr(claim->file, DASH);
    AUTO_FREE char *name = xasprintf("%.*s/feedback.html", (int)(end - entry), entry);
    return charset_composed(name);
}

static void put_row(struct csv_writer *writer, const struct gradebook *gradebook,
                    const struct row *row, const char *last)
{
    static const char *const id_titles[] = {"OrgDefinedId", "Username"};
    for (size_t i = 0; i < COUNT_OF(id_titles); i++) {
        size_t column = row_find(gradebook->roster.table.rows.items, id_titles[i]);
        if (column != NO_COLUMN)
            csv_put_verbatim(writer, row_text(row, column));
    }
    csv_put_verbatim(writer, row_new_text(row, gradebook->column));
    csv_put_verbatim(writer, last);
    csv_end_row(writer);
}

static int write_grades(const struct grade_file *file, struct buffer *bytes, struct error *error)
{
    (void)error;
    const struct roster *roster = &file->gradebook->roster;
    const struct row *header = roster->table.rows.items;
    if (row_find(header, "OrgDefinedId") == NO_COLUMN && row_find(header, "Username") == NO_COLUMN)
        strlist_add(file->remarks, "Brightspace will refuse the grades, since your export has "
                                   "neither OrgDefinedId nor Username");
    AUTO(csv_writer) writer = {0};
    put_row(&writer, file->gradebook, header, "End-of-Line Indicator");
    ARRAY_EACH (entry, &roster->entries) {
        if (entry->has_grade)
            put_row(&writer, file->gradebook, roster_row(roster, entry), "#");
    }
    SWAP(*bytes, writer.text);
    return 0;
}

const struct upload_format brightspace_upload = {
    .grades_path = UPLOAD_FILES "/brightspace-grades.csv",
    .grades_step = "give it to \"Import\" in Grades, which publishes them at once",
    .export_name = "grades",
    .write_grades = write_grades,
    .feedback_path = UPLOAD_FILES "/brightspace-feedback.zip",
    .feedback_step = "give it to the assignment's \"Add Feedback Files\"",
    .name_feedback = name_feedback,
};
