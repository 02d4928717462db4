/* No platform: each folder or file is named after its student. */
#include <string.h>

#include "classroom/import/filename.h"
#include "classroom/import/platform.h"
#include "classroom/import/scan.h"

static bool claim_entry(const char *entry, bool is_folder, struct claim *claim)
{
    const char *end = strchrnul(entry, '/');
    AUTO_FREE char *top = scan_copy(entry, end);
    bool in_folder = is_folder || *end;
    enum file_kind kind = filename_kind(top);
    if (!*top || filename_climbs(top) || kind == FILE_CLUTTER ||
        (!in_folder && (kind == FILE_DATA || kind == FILE_BACKUP)))
        return false;
    claim->name = in_folder ? TAKE(top) : filename_stem(top);
    claim->id = xstrdup(claim->name);
    claim->anonymous = true;
    claim->file = in_folder ? end + strspn(end, "/") : entry;
    return true;
}

const struct platform plain_platform = {
    .title = "plain", .named_by_hand = true, .claim = claim_entry};
