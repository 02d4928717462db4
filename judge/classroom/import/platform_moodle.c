/* Moodle: NAME_PARTICIPANT_assignsubmission_PLUGIN, and then "/", "_/" or "_" before the file.
 * A group has its own name and number there, and the default group has no number. */
#include <string.h>

#include "base/text.h"
#include "classroom/import/platform.h"
#include "classroom/import/scan.h"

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
static int complete(struct intake *intake, const char *index_path, struct error *error)
{
    (void)index_path;
    (void)error;
    bool one_name = intake->students.count > 1;
    ARRAY_EACH (student, &intake->students)
        one_name &= text_equal(student->name, intake->students.items[0].name);
    ARRAY_EACH (student, &intake->students)
        student->anonymous = one_name || text_equal(student->name, "Participant") ||
                             text_ends_with(student->name, "-Participant");
    return 0;
}

const struct platform moodle_platform = {
    .title = "Moodle", .claim = claim_entry, .complete = complete, .has_private_ids = true};
