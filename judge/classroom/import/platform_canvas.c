/* Canvas: NAME[_LATE]_USER_ATTACHMENT_FILE, or [LATE_]anon_ID_ATTACHMENT_FILE. What was typed in
 * has "text.html" or "link.html" in place of the last two parts. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "classroom/import/platform.h"
#include "classroom/import/scan.h"
#include "classroom/roster/canvas_ids.h"
#include "classroom/roster/gradebook_format.h"
#include "classroom/upload/upload_format.h"

enum {
    CROWD = 12
};

static bool claim_file(const char *cursor, struct claim *claim)
{
    claim->file = cursor;
    if (text_equal(cursor, "text.html") || text_equal(cursor, "link.html"))
        return true;
    claim->order = strtoll(cursor, NULL, 10);
    if (!scan_digits(&cursor) || !scan_text(&cursor, "_"))
        return false;
    claim->file = cursor;
    return true;
}

static bool claim_anonymous(const char *cursor, struct claim *claim)
{
    claim->late = scan_text(&cursor, "LATE_");
    const char *start = cursor;
    if (!scan_text(&cursor, "anon_"))
        return false;
    const char *end = cursor + strcspn(cursor, "_/");
    if (*end != '_' || !claim_file(end + 1, claim))
        return false;
    claim->id = scan_copy(cursor, end);
    claim->name = scan_copy(start, end);
    claim->anonymous = true;
    return true;
}

static bool claim_entry(const char *entry, bool is_folder, struct claim *claim)
{
    (void)is_folder;
    if (claim_anonymous(entry, claim))
        return true;

    /* Canvas keeps a number between underscores out of the name, but not one at its end. So the
     * first is the user, unless LATE follows it, or perhaps two more. */
    const char *top_end = strchrnul(entry, '/');
    for (const char *end = strchr(entry, '_'); end && end < top_end; end = strchr(end + 1, '_')) {
        const char *cursor = end + 1;
        claim->late = scan_text(&cursor, "LATE_") || scan_text(&cursor, "late_");
        const char *user = cursor;
        if (!scan_digits(&cursor) || *cursor != '_')
            continue;
        if (!claim->late && strncasecmp(cursor, "_LATE_", strlen("_LATE_")) == 0)
            continue;
        claim->id = scan_copy(user, cursor);
        claim->name = scan_copy(entry, end);
        const char *next = cursor + 1;
        if (!claim->late && scan_digits(&next) && *next == '_' &&
            claim_file(next + 1, &(struct claim){0}))
            claim->other_id = scan_copy(cursor + 1, next);
        return claim_file(cursor + 1, claim);
    }
    return false;
}

static int compare_attachments(const void *a, const void *b)
{
    const struct student *first = a;
    const struct student *second = b;
    int order = (first->attachment > second->attachment) - (first->attachment < second->attachment);
    return order ? order : strcmp(first->id, second->id);
}

/* A group whose members are graded one by one is there once for each, with the same attachments. A
 * number that a crowd shares is none of Canvas's. */
static void find_partners(struct download *download)
{
    ARRAY_SORT(&download->students, compare_attachments);
    struct student *students = download->students.items;
    for (size_t start = 0, end = 0; start < download->students.count; start = end) {
        while (end < download->students.count &&
               students[end].attachment == students[start].attachment)
            end++;
        size_t size = end - start;
        if (students[start].attachment == 0 || size > CROWD || size == download->students.count)
            continue;
        for (size_t one = start; one < end; one++) {
            replace_take(&students[one].feedback_entry, xstrdup(students[start].feedback_entry));
            for (size_t other = start; other < end; other++) {
                if (other != one)
                    strlist_add(&students[one].partners, students[other].name);
            }
        }
    }
}

static int complete(struct download *download, const char *index_path, struct error *error)
{
    (void)index_path;
    (void)error;
    ARRAY_EACH (student, &download->students)
        student->anonymous = !student->platform_id;
    canvas_ids_settle_plain_cases(download);
    find_partners(download);
    return 0;
}

static bool is_header(const struct row *row, const struct row *next)
{
    (void)next;
    return row_find(row, "ID") != NO_COLUMN &&
           (row_find(row, "Student") != NO_COLUMN || row_find(row, "SIS Login ID") != NO_COLUMN ||
            (row_find(row, "LastName") != NO_COLUMN && row_find(row, "Section") != NO_COLUMN));
}

/* Lab (4711) */
static bool read_title(const char *title, struct assignment_title *assignment)
{
    const char *open = strrchr(title, '(');
    const char *cursor = open ? open + 1 : "";
    if (!scan_digits(&cursor) || !text_equal(cursor, ")"))
        return false;
    assignment->name = scan_copy(title, open);
    return true;
}

/* The row "Points Possible" may have been sorted to any place. In another language it is the first
 * row with a number in COLUMN above the students, among remarks on posting. */
static const struct row *find_points(const struct table *table, size_t column)
{
    size_t id_column = row_find(&table->rows.items[0], "ID");
    const struct row *points = NULL;
    bool among_students = false;
    for (size_t i = 1; i < table->rows.count; i++) {
        const struct row *row = &table->rows.items[i];
        if (*row_text(row, id_column))
            among_students = true;
        else if (row_find(row, "Points Possible") != NO_COLUMN)
            return row;
        else if (!points && !among_students && strpbrk(row_text(row, column), TEXT_DIGITS))
            points = row;
    }
    return points;
}

/* A grading period called 2026 makes "Final Score (2026)" of a total, as if that were an id. For
 * its points a total has "(read only)", in the teacher's language. */
static bool is_total(const struct table *table, size_t column)
{
    size_t id_column = row_find(&table->rows.items[0], "ID");
    bool has_points = false;
    ARRAY_EACH (row, &table->rows) {
        const char *text = *row_text(row, id_column) ? "" : row_text(row, column);
        if (text_starts_with(text, "(") || text_starts_with(text, "（"))
            return true;
        has_points |= strpbrk(text, TEXT_DIGITS) != NULL;
    }
    const char *title = row_text(&table->rows.items[0], column);
    return !has_points && path_matches(title, "*Current?Score* *Final?Score* *Current?Points* "
                                              "*Final?Points* *Current?Grade* *Final?Grade*");
}

static int read_gradebook(struct gradebook *gradebook, struct error *error)
{
    const struct table *table = &gradebook->roster.table;
    size_t id_column = row_find(&table->rows.items[0], "ID");
    for (size_t i = 1; i < table->rows.count; i++) {
        const char *id = row_text(&table->rows.items[i], id_column);
        if (*id && !roster_is_remark(&table->rows.items[i]))
            roster_add_entry(&gradebook->roster, i, id, 0);
    }
    if (is_total(table, gradebook->column))
        return gradebook_refuse_column(gradebook, "is a total that Canvas works out itself", error);
    const struct row *points = find_points(table, gradebook->column);
    if (!points)
        return 0;
    return gradebook_read_maximum(gradebook, row_text(points, gradebook->column), points->line,
                                  error);
}

static const struct gradebook_format gradebook_format = {
    .has_download_ids = true,
    .is_header = is_header,
    .read_title = read_title,
    .is_total = is_total,
    .read = read_gradebook,
};

const struct platform canvas_platform = {
    .title = "Canvas",
    .flags_late = true,
    .garbles_names = true,
    .gives_groups_a_members_id = true,
    .claim = claim_entry,
    .complete = complete,
    .settle_ids = canvas_ids_settle,
    .gradebook = &gradebook_format,
    .upload = &canvas_upload,
};
