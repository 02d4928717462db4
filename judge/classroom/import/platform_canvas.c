/* Canvas: NAME[_LATE]_USER_ATTACHMENT_FILE, or [LATE_]anon_ID_ATTACHMENT_FILE. What was typed in
 * has "text.html" or "link.html" in place of the last two parts. */
#include <string.h>

#include "base/text.h"
#include "classroom/import/platform.h"
#include "classroom/import/scan.h"
#include "classroom/roster/canvas_ids.h"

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
static void find_partners(struct intake *intake)
{
    ARRAY_SORT(&intake->students, compare_attachments);
    struct student *students = intake->students.items;
    for (size_t start = 0, end = 0; start < intake->students.count; start = end) {
        while (end < intake->students.count &&
               students[end].attachment == students[start].attachment)
            end++;
        size_t size = end - start;
        if (students[start].attachment == 0 || size > CROWD || size == intake->students.count)
            continue;
        for (size_t one = start; one < end; one++) {
            for (size_t other = start; other < end; other++) {
                if (other != one)
                    strlist_add(&students[one].partners, students[other].name);
            }
        }
    }
}

static int complete(struct intake *intake, const char *index_path, struct error *error)
{
    (void)index_path;
    (void)error;
    ARRAY_EACH (student, &intake->students)
        student->anonymous = !student->platform_id;
    canvas_ids_settle_plain_cases(intake);
    find_partners(intake);
    return 0;
}

const struct platform canvas_platform = {
    .title = "Canvas", .claim = claim_entry, .complete = complete, .flags_late = true};
