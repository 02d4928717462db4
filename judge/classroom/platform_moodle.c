/* Moodle: NAME_PARTICIPANT_assignsubmission_PLUGIN, and then "/", "_/" or "_" before the file. */
#include <string.h>

#include "classroom/platform.h"
#include "classroom/scan.h"

static bool claim_entry(const char *entry, bool is_folder, struct claim *claim)
{
    (void)is_folder;
    const char *top_end = strchrnul(entry, '/');
    for (const char *end = strchr(entry, '_'); end && end < top_end; end = strchr(end + 1, '_')) {
        const char *cursor = end + 1;
        if (!scan_digits(&cursor))
            continue;
        const char *participant_end = cursor;
        if (!scan_text(&cursor, "_assignsubmission_"))
            continue;
        cursor += strcspn(cursor, "_/");
        scan_text(&cursor, "_");
        scan_text(&cursor, "/");
        claim->id = scan_copy(end + 1, participant_end);
        claim->name = scan_copy(entry, end);
        claim->file = cursor;
        return true;
    }
    return false;
}

const struct platform moodle_platform = {.title = "Moodle", .claim = claim_entry};
