/* Blackboard takes a table with one column of grades, and four after it for the comments. */
#include "classroom/upload/upload_format.h"

#define TEXT_FORMAT "SMART_TEXT"

static void put_cell(struct csv_writer *writer, const struct table *table, const struct row *row,
                     const char *title)
{
    csv_put_verbatim(writer, row_text(row, row_find(table->rows.items, title)));
}

/* Returns whether the row has a comment already, which then stays. */
static bool put_row(struct csv_writer *writer, const struct grade_file *file,
                    const struct roster_entry *entry)
{
    const struct table *table = &file->gradebook->roster.table;
    const struct row *header = table->rows.items;
    const struct row *row = roster_row(&file->gradebook->roster, entry);
    const char *notes_format = row_text(row, row_find(header, "Notes Format"));
    const char *comment = row_text(row, row_find(header, "Feedback to Learner"));
    const char *comment_format = row_text(row, row_find(header, "Feedback Format"));
    csv_put_text(writer, row_text(row, row_find(header, "Last Name")));
    csv_put_text(writer, row_text(row, row_find(header, "First Name")));
    put_cell(writer, table, row, "Username");
    csv_put_verbatim(writer, row_new_text(row, file->gradebook->column));
    put_cell(writer, table, row, "Grading Notes");
    csv_put_verbatim(writer, *notes_format ? notes_format : TEXT_FORMAT);
    csv_put_verbatim(writer, *comment ? comment : file->comments[entry->sheet]);
    csv_put_verbatim(writer, *comment && *comment_format ? comment_format : TEXT_FORMAT);
    csv_end_row(writer);
    return *comment != '\0';
}

static int write_grades(const struct grade_file *file, struct buffer *bytes, struct error *error)
{
    (void)error;
    const struct roster *roster = &file->gradebook->roster;
    const struct row *header = roster->table.rows.items;
    const char *const titles[] = {"Last Name",
                                  "First Name",
                                  "Username",
                                  row_text(header, file->gradebook->column),
                                  "Grading Notes",
                                  "Notes Format",
                                  "Feedback to Learner",
                                  "Feedback Format"};
    AUTO(csv_writer) writer = {.quotes_all = true};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        csv_put_verbatim(&writer, titles[i]);
    csv_end_row(&writer);
    size_t kept = 0;
    ARRAY_EACH (entry, &roster->entries)
        kept += entry->has_grade && put_row(&writer, file, entry);
    upload_tell_kept_comments(file, kept);
    if (row_find(header, "Feedback to Learner") == NO_COLUMN)
        strlist_add(
            file->remarks,
            "it may replace notes and comments that you wrote in Blackboard; to keep those, "
            "export this one column with its comments");
    SWAP(*bytes, writer.text);
    return 0;
}

const struct upload_format blackboard_upload = {
    .grades_path = UPLOAD_FILES "/blackboard-grades.csv",
    .grades_step =
        "give it to \"Work Offline\", \"Upload\" in the Grade Center; it has the feedback too",
    .export_name = "Grade Center",
    .takes_comments = true,
    .write_grades = write_grades,
};
