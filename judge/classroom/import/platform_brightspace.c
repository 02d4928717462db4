/* Brightspace: USER-ASSIGNMENT - NAME - TIME, and then "/" or " - " before the file. */
#include <string.h>

#include "base/text.h"
#include "classroom/import/platform.h"
#include "classroom/import/scan.h"
#include "classroom/roster/gradebook_format.h"
#include "classroom/upload/upload_format.h"

#define DASH " - "
#define NARROW_SPACE "\u202f"

enum {
    MINUTE_S = 60,
    HOUR_S = 3600,
};

/* "935 PM", "1205 AM" or "2135". Some tools leave an underscore where the colon was. */
static bool scan_clock(const char **cursor, int64_t *time_s)
{
    const char *next = *cursor;
    long clock = strtol(next, NULL, 10);
    if (!scan_digits(&next))
        return false;
    if (scan_text(&next, ":") || scan_text(&next, "_")) {
        clock = clock % 100 * 100 + strtol(next, NULL, 10) % 100;
        scan_digits(&next);
    }
    long hours = clock / 100;
    if (hours > 23)
        return false;
    *cursor = next;
    if (!scan_text(&next, " "))
        scan_text(&next, NARROW_SPACE);
    bool afternoon = strncasecmp(next, "PM", 2) == 0;
    if (afternoon || strncasecmp(next, "AM", 2) == 0) {
        hours = hours % 12 + (afternoon ? 12 : 0);
        *cursor = next + 2;
    }
    *time_s += hours * HOUR_S + clock % 100 * MINUTE_S;
    return true;
}

static bool scan_moment(const char **cursor, int64_t *time_s)
{
    static const char *const formats[] = {"%b %d, %Y ",
                                          "%d %b, %Y ",
                                          "%d %b %Y ",
                                          "%Y-%m-%d ",
                                          /* "Sept" */ "%bt %d, %Y ",
                                          "%d %bt, %Y ",
                                          "%d %bt %Y "};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *next = *cursor;
        if (scan_time(&next, formats[i], time_s) && scan_clock(&next, time_s)) {
            *cursor = next;
            return true;
        }
    }
    *time_s = 0;
    return false;
}

static bool claim_entry(const char *entry, bool is_folder, struct claim *claim)
{
    (void)is_folder;
    const char *name = entry;
    if (!scan_digits(&name))
        return false;
    claim->id = scan_copy(entry, name);
    if (!scan_text(&name, "-") || !scan_digits(&name) || !scan_text(&name, DASH))
        return false;

    /* A name may hold a dash too. */
    const char *top_end = strchrnul(name, '/');
    const char *first = strstr(name, DASH);
    for (const char *end = first; end && end < top_end; end = strstr(end + 1, DASH)) {
        const char *cursor = end + strlen(DASH);
        if (scan_moment(&cursor, &claim->time_s) &&
            (!*cursor || scan_text(&cursor, "/") || scan_text(&cursor, DASH))) {
            claim->name = scan_copy(name, end);
            claim->file = cursor;
            return true;
        }
    }
    if (!first || first >= top_end)
        return false;
    /* A date in another language cannot order the attempts. It stays in the file's name, so that
     * several are seen as different programs, and none is taken for the last. */
    claim->time_s = 0;
    claim->name = scan_copy(name, first);
    claim->file = first + strlen(DASH);
    return true;
}

static bool is_header(const struct row *row, const struct row *next)
{
    (void)next;
    return row_find(row, "End-of-Line Indicator") != NO_COLUMN;
}

/* Lab Points Grade <… MaxPoints:10> */
static bool read_title(const char *title, struct assignment_title *assignment)
{
    const char *end = strstr(title, " Points Grade");
    const char *cursor = end;
    if (!end || !scan_text(&cursor, " Points Grade") || (*cursor && !scan_text(&cursor, " <")))
        return false;
    assignment->name = scan_copy(title, end);
    cursor = strstr(cursor, "MaxPoints:");
    if (cursor && scan_text(&cursor, "MaxPoints:"))
        assignment->maximum = xstrndup(cursor, strcspn(cursor, " >"));
    return true;
}

static const struct gradebook_format gradebook_format = {
    .is_header = is_header,
    .read_title = read_title,
    .read = gradebook_read_by_title,
};

const struct platform brightspace_platform = {
    .title = "Brightspace",
    .gives_times = true,
    .has_private_ids = true,
    .claim = claim_entry,
    .index_name = "index.html",
    .gradebook = &gradebook_format,
    .upload = &brightspace_upload,
};
