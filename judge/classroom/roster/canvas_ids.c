/* Chooses between the two readings of a name from Canvas. */
#include "classroom/roster/canvas_ids.h"

#include <string.h>

#include "base/text.h"
#include "classroom/import/scan.h"

enum {
    GROUP_NUMBER_DIGITS = 2
};

/* What is left of a file's name if it begins with an attachment's id. */
static const char *after_number(const char *name)
{
    const char *cursor = name;
    return scan_digits(&cursor) && scan_text(&cursor, "_") ? cursor : name;
}

static void take_other_id(struct student *student)
{
    replace_take(&student->name, xasprintf("%s_%s", student->name, student->id));
    replace_take(&student->id, TAKE(student->other_id));
    replace_take(&student->platform_id, xstrdup(student->id));
    ARRAY_EACH (file, &student->attempts.items[0].files)
        replace_take(&file->name, xstrdup(after_number(file->name)));
}

/* The other id stands where an attachment's would, and no two files share one of those. */
static bool has_several_attachments(const struct student *student)
{
    const struct attempt *attempt = &student->attempts.items[0];
    ARRAY_EACH (file, &attempt->files) {
        const char *first = attempt->files.items[0].name;
        if (strncmp(file->name, first, (size_t)(after_number(first) - first)) != 0)
            return true;
    }
    return false;
}

/* No two users share an id, but red_1 and blue_1 share their numbers. */
void canvas_ids_settle_plain_cases(struct download *download)
{
    AUTO(map) owners = {0};
    for (size_t i = 0; i < download->students.count; i++)
        name_index_note(&owners, download->students.items[i].id, i);
    ARRAY_EACH (student, &download->students) {
        size_t owner = NOBODY;
        map_get(&owners, student->id, &owner);
        if (student->other_id && (owner == SEVERAL || has_several_attachments(student)))
            take_other_id(student);
    }
}

static const struct roster_entry *entry_with(const struct roster *roster, const char *id)
{
    AUTO(strlist) ids = {0};
    strlist_add(&ids, id);
    size_t index = roster ? name_index_by_id(&roster->people, &ids) : NOBODY;
    return index < SEVERAL ? &roster->entries.items[index] : NULL;
}

/* Where no table tells, a group's number is small, or tells it from others of its name. */
static bool needs_other_id(const struct student *student, const struct roster *roster,
                           bool name_is_shared)
{
    const struct roster_entry *first = entry_with(roster, student->id);
    const struct roster_entry *other = entry_with(roster, student->other_id);
    if (first && name_index_compare_names(&first->names, student->name) == NAMES_SAME)
        return false;
    if (!first != !other)
        return other != NULL;
    const struct attempt *attempt = &student->attempts.items[0];
    const char *file = attempt->files.count > 0 ? attempt->files.items[0].name : "";

    /* There are more attachments than users. */
    bool may_be_attachment =
        after_number(file) == file || text_compare_natural(file, student->other_id) > 0;
    return other ||
           (may_be_attachment && (name_is_shared || strlen(student->id) <= GROUP_NUMBER_DIGITS));
}

void canvas_ids_settle(struct download *download, const struct roster *roster)
{
    AUTO(map) ids = {0};
    AUTO(map) names = {0};
    for (size_t i = 0; i < download->students.count; i++) {
        map_put(&ids, download->students.items[i].id, i);
        if (download->students.items[i].other_id)
            name_index_note(&names, download->students.items[i].name, i);
    }
    ARRAY_EACH (student, &download->students) {
        size_t owner = NOBODY;
        map_get(&names, student->name, &owner);
        if (!student->other_id || map_get(&ids, student->other_id, NULL) ||
            !needs_other_id(student, roster, owner == SEVERAL))
            continue;
        map_put(&ids, student->other_id, 0);
        take_other_id(student);
    }
}
