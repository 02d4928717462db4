/* A pair is made only if each side finds the other and nobody else: by ids, and then by names. */
#include "classroom/roster/pairing.h"

#include "base/path.h"
#include "base/text.h"

struct pairing {
    struct roster *roster;
    struct class_marks *marks;
    struct name_index sheets;
    struct name_index left_over; /* the sheets without an entry, and the names that logins spell */
    struct map sheet_ids;
    bool *paired; /* for each sheet */
};

static void pairing_release(struct pairing *pairing)
{
    name_index_release(&pairing->sheets);
    name_index_release(&pairing->left_over);
    map_release(&pairing->sheet_ids);
    free(pairing->paired);
}

void pairing_add_student(struct class_marks *marks, struct student *student)
{
    struct mark_sheet *sheet = class_marks_add(marks, student->name, student->id);
    const char *const ids[] = {student->platform_id, student->id, student->login,
                               student->school_id, student->email};
    sheet->student = student;
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        if (ids[i] && *ids[i])
            strlist_add_unique(&sheet->known_ids, ids[i]);
    }
}

/* A view of those of IDS that count. */
static struct strlist deciding(const struct roster *roster, const struct strlist *ids)
{
    struct strlist view = *ids;
    if (roster->platform && view.count > 1)
        view.count = 1;
    return view;
}

static size_t entry_by_id(const struct roster *roster, const struct strlist *ids)
{
    const struct strlist counted = deciding(roster, ids);
    return name_index_by_id(roster->platform ? &roster->platform_ids : &roster->people, &counted);
}

/* A folder's name may be a login, and that of a blind hand-in is nobody's. */
static struct strlist real_names(const struct mark_sheet *sheet)
{
    const struct student *student = sheet->student;
    struct strlist names = {0};
    ARRAY_EACH (name, &sheet->known_names) {
        if (!strlist_contains(&sheet->known_ids, *name) &&
            !(student && student->anonymous && text_equal(*name, student->name)))
            strlist_add(&names, *name);
    }
    return names;
}

/* Moodle writes one name in both places, and numbers its groups apart from its participants. Canvas
 * gives a group's name to one member's id, so there only the name of another student tells. Between
 * two systems a name may be a nickname, a married name or in another script, but that is less
 * likely than that a platform's private number equals some student's id. */
static bool contradicts(const struct roster *roster, const struct roster_entry *entry,
                        const struct mark_sheet *sheet)
{
    AUTO(strlist) names = real_names(sheet);
    if (names.count == 0)
        return false;
    if (!entry->named)
        return roster->needs_names && roster->platform;
    enum name_agreement agreement = name_index_compare_names(&names, entry->names.items[0]);
    if (roster_platform(roster)->gives_groups_a_members_id)
        return agreement < NAMES_AGREE && name_index_by_name(&roster->people, &names) != NOBODY;
    return agreement < (roster->meets_private_ids ? NAMES_AGREE : NAMES_MAY_AGREE);
}

bool pairing_may_fit(const struct roster *roster, const struct student *student)
{
    AUTO(class_marks) marks = {0};
    struct student view = *student;
    pairing_add_student(&marks, &view);
    const struct mark_sheet *sheet = marks.sheets.items;
    size_t found = entry_by_id(roster, &sheet->known_ids);
    if (found == SEVERAL ||
        (found != NOBODY && !contradicts(roster, &roster->entries.items[found], sheet)))
        return true;
    return !roster->platform && name_index_by_name(&roster->people, &sheet->known_names) != NOBODY;
}

static void enter(const struct roster *roster, struct name_index *name_index, size_t person,
                  const struct mark_sheet *sheet)
{
    const struct strlist counted = deciding(roster, &sheet->known_ids);
    name_index_add(name_index, person, &counted, &sheet->known_names);
}

/* Whether a name points away from PERSON. Numbers from two systems can be equal by chance. */
static bool names_another(const struct name_index *name_index, const struct strlist *names,
                          size_t person)
{
    size_t named = name_index_by_name(name_index, names);
    return named < SEVERAL && named != person;
}

/* A folder that is called by an entry's login is that entry's, even if it also spells a name. */
static bool has_login(const struct pairing *pairing, const struct roster_entry *entry, size_t sheet)
{
    AUTO(strlist) names = real_names(&pairing->marks->sheets.items[sheet]);
    AUTO(strlist) logins = {0};
    ARRAY_EACH (id, &entry->ids) {
        if (!text_made_of(*id, TEXT_DIGITS "."))
            strlist_add(&logins, *id);
    }
    return names.count == 0 && name_index_by_id(&pairing->sheets, &logins) == sheet;
}

static size_t find_by_id(const struct pairing *pairing, size_t index)
{
    const struct roster *roster = pairing->roster;
    const struct roster_entry *entry = &roster->entries.items[index];
    const struct strlist entry_ids = deciding(roster, &entry->ids);
    size_t found = name_index_by_id(&pairing->sheets, &entry_ids);
    if (found >= SEVERAL)
        return NOBODY;
    const struct mark_sheet *sheet = &pairing->marks->sheets.items[found];
    if (entry_by_id(roster, &sheet->known_ids) != index || contradicts(roster, entry, sheet))
        return NOBODY;
    bool by_chance = !roster->platform && !has_login(pairing, entry, found) &&
                     (names_another(&pairing->sheets, &entry->names, found) ||
                      names_another(&roster->people, &sheet->known_names, index));
    return by_chance ? NOBODY : found;
}

static size_t find_by_name(const struct pairing *pairing, size_t index)
{
    const struct roster *roster = pairing->roster;
    size_t found = name_index_by_name(&pairing->sheets, &roster->entries.items[index].names);
    if (found >= SEVERAL)
        return NOBODY;
    const struct mark_sheet *sheet = &pairing->marks->sheets.items[found];
    return name_index_by_name(&roster->people, &sheet->known_names) == index ? found : NOBODY;
}

static void pair(struct pairing *pairing, size_t (*find)(const struct pairing *, size_t))
{
    struct roster *roster = pairing->roster;
    for (size_t i = 0; i < roster->entries.count; i++) {
        size_t found = roster->entries.items[i].sheet == NOBODY ? find(pairing, i) : NOBODY;
        if (found != NOBODY && !pairing->paired[found]) {
            roster->entries.items[i].sheet = found;
            pairing->paired[found] = true;
            roster->has_pairs = true;
        }
    }
}

static void add_absentee(struct pairing *pairing, struct roster_entry *entry)
{
    const struct roster *roster = pairing->roster;
    int line = roster_row(roster, entry)->line;
    const char *name = entry->names.items[0];
    AUTO_FREE char *id = xstrdup(entry->ids.count > 0 ? entry->ids.items[0] : name);
    while (map_get(&pairing->sheet_ids, id, NULL))
        replace_take(&id, xasprintf("%s, line %d", id, line));
    map_put(&pairing->sheet_ids, id, 0);

    entry->sheet = pairing->marks->sheets.count;
    struct mark_sheet *sheet = class_marks_add(pairing->marks, name, id);
    const struct strlist ids = deciding(roster, &entry->ids);
    if (name_index_by_id(&pairing->left_over, &ids) != NOBODY ||
        name_index_by_name(&pairing->left_over, &entry->names) != NOBODY)
        sheet->doubt = xasprintf("a hand-in may belong to line %d of %s, but the name and the id "
                                 "disagree, or fit more than one student",
                                 line, path_name(roster->table.path));
}

void pairing_enrol(struct roster *roster, struct class_marks *marks)
{
    size_t count = marks->sheets.count;
    AUTO(pairing) pairing = {roster, marks, .paired = xcalloc(count, sizeof(bool))};
    for (size_t i = 0; i < count; i++) {
        const struct mark_sheet *sheet = &marks->sheets.items[i];
        if (!roster->platform || sheet->student->platform_id)
            enter(roster, &pairing.sheets, i, sheet);
        map_put(&pairing.sheet_ids, sheet->id, i);
    }
    pair(&pairing, find_by_id);
    if (!roster->platform)
        pair(&pairing, find_by_name);

    for (size_t i = 0; i < count; i++) {
        const struct mark_sheet *sheet = &marks->sheets.items[i];
        AUTO(strlist) names = real_names(sheet);
        if (sheet->student && !pairing.paired[i])
            enter(roster, &pairing.left_over, i, sheet);
        else if (sheet->student && names.count == 0 && !sheet->student->anonymous)
            name_index_add(&pairing.left_over, i, &names, &sheet->known_names);
    }
    ARRAY_EACH (entry, &roster->entries) {
        if (entry->sheet == NOBODY)
            add_absentee(&pairing, entry);
        struct mark_sheet *sheet = &marks->sheets.items[entry->sheet];
        strlist_add_all(&sheet->known_ids, &entry->ids);
        strlist_add_all(&sheet->known_names, &entry->names);
    }
}

/* Why the id of SHEET did not pair it, or "". */
static char *contradiction(const struct roster *roster, const struct mark_sheet *sheet)
{
    size_t found = entry_by_id(roster, &sheet->known_ids);
    const struct roster_entry *entry = found < SEVERAL ? &roster->entries.items[found] : NULL;
    if (!entry || !contradicts(roster, entry, sheet))
        return xstrdup("");
    return xasprintf(" (line %d has its id, but is for %s)", roster_row(roster, entry)->line,
                     entry->names.items[0]);
}

int pairing_list_strangers(const struct roster *roster, const struct class_marks *marks,
                           struct strlist *strangers, struct error *error)
{
    AUTO_FREE bool *listed = xcalloc(marks->sheets.count, sizeof *listed);
    bool any = roster->has_pairs;
    ARRAY_EACH (entry, &roster->entries) {
        listed[entry->sheet] = true;
        any |= marks->sheets.items[entry->sheet].student != NULL;
    }
    const char *caveat = table_caveat(&roster->table);
    ARRAY_EACH (sheet, &marks->sheets) {
        if (listed[sheet - marks->sheets.items] || !sheet->student)
            continue;
        AUTO_FREE char *title = mark_sheet_title(sheet);
        AUTO_FREE char *reason = contradiction(roster, sheet);
        if (!any)
            return error_input(error,
                               "%s: no row fits just one of those who handed in, such as \"%s\"%s; "
                               "is it for this assignment?%s If groups handed in, it needs a "
                               "column \"Group\" with their names",
                               roster->table.path, sheet->name, reason, caveat);
        strlist_addf(strangers, "%s handed in, but fits no single row of %s%s%s", title,
                     path_name(roster->table.path), reason, caveat);
    }
    return 0;
}
