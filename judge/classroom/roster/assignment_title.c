/* Reads the titles of assignments, platform by platform. */
#include "classroom/roster/assignment_title.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "classroom/import/scan.h"

void assignment_title_release(struct assignment_title *assignment)
{
    free(assignment->name);
    free(assignment->maximum);
}

bool assignment_title_read_canvas(const char *title, struct assignment_title *assignment)
{
    const char *open = strrchr(title, '(');
    const char *cursor = open ? open + 1 : "";
    if (!scan_digits(&cursor) || !text_equal(cursor, ")"))
        return false;
    assignment->name = scan_copy(title, open);
    return true;
}

bool assignment_title_read_brightspace(const char *title, struct assignment_title *assignment)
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

/* A total has "up to 100" for its points, and a column of letters has "Letter" for "Score". */
bool assignment_title_read_blackboard(const char *title, struct assignment_title *assignment)
{
    const char *end = strstr(title, "[Total Pts: ");
    const char *maximum = end;
    if (!end || !scan_text(&maximum, "[Total Pts: "))
        return false;
    size_t length = strspn(maximum, TEXT_DIGITS ".,");
    const char *cursor = maximum + length;
    scan_text(&cursor, " Score");
    if (length == 0 || !scan_text(&cursor, "]"))
        return false;
    assignment->name = scan_copy(title, end);
    assignment->maximum = xstrndup(maximum, length);
    return true;
}
