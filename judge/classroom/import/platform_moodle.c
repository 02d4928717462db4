/* Moodle: NAME_PARTICIPANT_assignsubmission_PLUGIN, and then "/", "_/" or "_" before the file.
 * A group has its own name and number there, and the default group has no number. */
#include <string.h>

#include "base/text.h"
#include "classroom/import/platform.h"
#include "classroom/import/scan.h"
#include "classroom/roster/gradebook_format.h"
#include "classroom/upload/upload_format.h"

static bool claim_file(const char *cursor, struct claim *claim)
{
    if (!scan_text(&cursor, "_assignsubmission_"))
        return false;
    cursor += strcspn(cursor, "_/");
    scan_text(&cursor, "_");
    scan_text(&cursor, "/");
    claim->file = cursor;
    return true;
}

static bool claim_entry(const char *entry, bool is_folder, struct claim *claim)
{
    (void)is_folder;
    const char *name_end = entry + strcspn(entry, "_/");
    if (name_end > entry && claim_file(name_end, claim)) {
        claim->name = scan_copy(entry, name_end);
        claim->id = xstrdup(claim->name);
        claim->anonymous = true;
        return true;
    }
    const char *top_end = strchrnul(entry, '/');
    for (const char *end = strchr(entry, '_'); end && end < top_end; end = strchr(end + 1, '_')) {
        const char *cursor = end + 1;
        if (!scan_digits(&cursor) || !claim_file(cursor, claim))
            continue;
        claim->id = scan_copy(end + 1, cursor);
        claim->name = scan_copy(entry, end);
        return true;
    }
    return false;
}

/* Under blind marking everybody has the word for a participant as their name. */
static int complete(struct download *download, const char *index_path, struct error *error)
{
    (void)index_path;
    (void)error;
    bool one_name = download->students.count > 1;
    ARRAY_EACH (student, &download->students)
        one_name &= text_equal(student->name, download->students.items[0].name);
    ARRAY_EACH (student, &download->students)
        student->anonymous = one_name || text_equal(student->name, "Participant") ||
                             text_ends_with(student->name, "-Participant");
    return 0;
}

/* Moodle writes its headers in the teacher's language. Its worksheet is known by its shape instead:
 * "Participant 4711" comes first, the name next, and the grade just before the maximum grade. */
static bool is_header(const struct row *row, const struct row *next)
{
    bool above_participant = next && worksheet_participant(next, 0) && *row_text(next, 1);
    return row_find(row, "Identifier") != NO_COLUMN ||
           (above_participant && !worksheet_participant(row, 0) && *row_text(row, 1) &&
            *row_text(row, 2));
}

/* Whether it holds numbers or nothing, and the next column the same number for everyone. */
static bool precedes_maximum(const struct table *table, size_t column)
{
    size_t participants = worksheet_identifier(table);
    const char *maximum = NULL;
    double number;
    ARRAY_EACH (row, &table->rows) {
        if (!worksheet_participant(row, participants))
            continue;
        maximum = maximum ? maximum : row_text(row, column + 1);
        if (!text_equal(row_text(row, column + 1), maximum) ||
            (*row_text(row, column) && !cell_to_double(row_text(row, column), &number)))
            return false;
    }
    return maximum && cell_to_double(maximum, &number);
}

static int read_gradebook(struct gradebook *gradebook, struct error *error)
{
    struct roster *roster = &gradebook->roster;
    const struct table *table = &roster->table;
    const struct row *header = &table->rows.items[0];
    worksheet_read(&gradebook->worksheet, roster, gradebook->column);
    if (row_find(header, "Scale") != NO_COLUMN)
        return error_input(error, "%s:%d: the assignment has a scale of words, not of points",
                           table->path, header->line);
    size_t column = row_find(header, "Maximum Grade");
    if (column == NO_COLUMN && precedes_maximum(table, gradebook->column))
        column = gradebook->column + 1;
    if (column == NO_COLUMN || roster->entries.count == 0)
        return 0;
    const struct row *first = roster_row(roster, roster->entries.items);
    return gradebook_read_maximum(gradebook, row_text(first, column), first->line, error);
}

static const struct gradebook_format gradebook_format = {
    .has_download_ids = true,
    .is_worksheet = true,
    .groups_no_digits = true,
    .skips_grades_above_maximum = true,
    .is_header = is_header,
    .may_hold_grades = precedes_maximum,
    .read = read_gradebook,
};

const struct platform moodle_platform = {
    .title = "Moodle",
    .times_advice = "give its grading worksheet with --gradebook",
    .has_private_ids = true,
    .may_copy_group_work = true,
    .claim = claim_entry,
    .complete = complete,
    .gradebook = &gradebook_format,
    .upload = &moodle_upload,
};
