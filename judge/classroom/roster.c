/* Reads rosters, and pairs their rows with hand-ins. */
#include "classroom/roster.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "classroom/directory.h"
#include "codec/folding.h"

static const char *const name_titles[] = {"name", "full name", "student", "student name", NULL};
static const char *const first_titles[] = {"first name", "given name", NULL};
static const char *const last_titles[] = {"last name", "family name", "surname", NULL};
static const char *const id_titles[] = {
    "id",    "student id", "sid",   "id number",     "sis user id", "sis login id",
    "login", "username",   "email", "email address", NULL,
};

static size_t find_any(const struct row *header, const char *const *titles)
{
    size_t column = NO_COLUMN;
    for (; *titles && column == NO_COLUMN; titles++)
        column = row_find(header, *titles);
    return column;
}

static int count_titles(const struct row *row)
{
    return (find_any(row, name_titles) != NO_COLUMN) + (find_any(row, last_titles) != NO_COLUMN) +
           (find_any(row, id_titles) != NO_COLUMN);
}

/* "Name,Algorithms 1" may stand above the header. */
static bool is_header(const struct row *row, const struct row *next)
{
    return count_titles(row) > 0 && (!next || count_titles(next) <= count_titles(row));
}

static void add_id(struct strlist *ids, const char *id)
{
    if (id && *id)
        strlist_add_unique(ids, id);
}

static void find_columns(struct roster *roster)
{
    const struct row *header = &roster->table.rows.items[0];
    roster->columns.name = find_any(header, name_titles);
    roster->columns.first_name = find_any(header, first_titles);
    roster->columns.last_name = find_any(header, last_titles);
    for (const char *const *title = id_titles; *title; title++)
        ARRAY_PUSH(&roster->columns.ids, row_find(header, *title));
}

static char *name_in(const struct roster *roster, const struct row *row, size_t fallback_column)
{
    const struct roster_columns *columns = &roster->columns;
    size_t last = columns->last_name != NO_COLUMN ? columns->last_name : columns->name;
    bool in_parts =
        last != NO_COLUMN && (columns->first_name != NO_COLUMN || columns->name == NO_COLUMN);
    if (!in_parts)
        return xstrdup(row_text(row, columns->name != NO_COLUMN ? columns->name : fallback_column));
    AUTO_FREE char *name =
        xasprintf("%s %s", row_text(row, columns->first_name), row_text(row, last));
    return text_trimmed(name);
}

void roster_add_member(struct roster *roster, size_t row, const char *platform_id,
                       size_t name_column)
{
    if (roster->columns.ids.count == 0)
        find_columns(roster);
    const struct row *cells = &roster->table.rows.items[row];
    struct member member = {.row = row, .sheet = NOBODY};
    add_id(&member.ids, platform_id);
    ARRAY_EACH (column, &roster->columns.ids)
        add_id(&member.ids, row_text(cells, *column));
    AUTO_FREE char *name = name_in(roster, cells, name_column);
    if (!*name && member.ids.count == 0)
        return;
    strlist_add(&member.names, *name ? name : member.ids.items[0]);
    ARRAY_PUSH(&roster->members, member);
}

/* The first cell with any text; *ALONE tells whether it is also the last. */
static const char *first_text(const struct row *row, bool *alone)
{
    const char *first = "";
    size_t count = 0;
    ARRAY_EACH (cell, &row->cells) {
        if (*cell->text && count++ == 0)
            first = cell->text;
    }
    *alone = count == 1;
    return first;
}

bool roster_is_remark(const struct row *row)
{
    /* A gradebook from Canvas serves as a roster too. */
    static const char *const labels[] = {"pointspossible", "total",   "totals",
                                         "grandtotal",     "average", "overallaverage"};
    bool alone;
    const char *text = first_text(row, &alone);
    AUTO_FREE char *start = xstrndup(text, strcspn(text, ":("));
    AUTO_FREE char *label = folded(start);
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (text_equal(label, labels[i]))
            return true;
    }
    return text_starts_with(text, "# ");
}

static size_t count_lone_cells(const struct table *table)
{
    size_t count = 0;
    ARRAY_EACH (row, &table->rows) {
        bool alone;
        first_text(row, &alone);
        count += alone;
    }
    return count;
}

/* "24 students" or "Exported: 20 September", unlike a name or an id. */
static bool is_caption(const struct row *row)
{
    bool alone;
    const char *text = first_text(row, &alone);
    return alone && strchr(text, ' ') && strpbrk(text, "0123456789:");
}

int roster_read(struct roster *roster, const char *path, struct error *error)
{
    *roster = (struct roster){0};
    const struct table *table = &roster->table;
    if (table_read(&roster->table, path, is_header, "a column \"name\" or \"id\"", error) < 0)
        return -1;
    /* In a list of names alone, "Team 2" is one of them. */
    bool has_captions = 2 * count_lone_cells(table) < table->rows.count;
    for (size_t i = 1; i < table->rows.count; i++) {
        const struct row *row = &table->rows.items[i];
        if (!roster_is_remark(row) && !(has_captions && is_caption(row)))
            roster_add_member(roster, i, "", NO_COLUMN);
    }
    return roster->members.count > 0 ? 0 : error_input(error, "%s has no students", path);
}

void roster_release(struct roster *roster)
{
    ARRAY_EACH (member, &roster->members) {
        strlist_release(&member->names);
        strlist_release(&member->ids);
    }
    ARRAY_RELEASE(&roster->members);
    ARRAY_RELEASE(&roster->columns.ids);
    table_release(&roster->table);
}

void roster_add_student(struct class_marks *marks, struct student *student)
{
    struct sheet *sheet = class_marks_add(marks, student->name, student->id);
    sheet->student = student;
    add_id(&sheet->known_ids, student->platform_id);
    add_id(&sheet->known_ids, student->id);
    add_id(&sheet->known_ids, student->login);
    add_id(&sheet->known_ids, student->school_id);
    add_id(&sheet->known_ids, student->email);
}

struct pairing {
    const struct roster *roster;
    const struct class_marks *marks;
    struct directory members;
    struct directory sheets;
    struct directory left_over; /* the sheets without a member, once the pairs are made */
    struct map sheet_ids;
    bool *paired; /* for each sheet */
};

static void pairing_release(struct pairing *pairing)
{
    directory_release(&pairing->members);
    directory_release(&pairing->sheets);
    directory_release(&pairing->left_over);
    map_release(&pairing->sheet_ids);
    free(pairing->paired);
}

/* A view of those of IDS that count. */
static struct strlist deciding(const struct pairing *pairing, const struct strlist *ids)
{
    struct strlist view = *ids;
    if (pairing->roster->same_platform && view.count > 1)
        view.count = 1;
    return view;
}

static void enter(const struct pairing *pairing, struct directory *directory, size_t person,
                  const struct strlist *ids, const struct strlist *names)
{
    const struct strlist counted = deciding(pairing, ids);
    directory_add(directory, person, &counted,
                  pairing->roster->same_platform ? &(struct strlist){0} : names);
}

/* Whether a name points away from PERSON. Numbers from two systems can be equal by chance. */
static bool names_another(const struct directory *directory, const struct strlist *names,
                          size_t person)
{
    size_t named = directory_by_name(directory, names);
    return named < SEVERAL && named != person;
}

static size_t find_by_id(const struct pairing *pairing, size_t index)
{
    const struct member *member = &pairing->roster->members.items[index];
    const struct strlist member_ids = deciding(pairing, &member->ids);
    size_t found = directory_by_id(&pairing->sheets, &member_ids);
    if (found >= SEVERAL)
        return NOBODY;
    const struct sheet *sheet = &pairing->marks->sheets.items[found];
    const struct strlist sheet_ids = deciding(pairing, &sheet->known_ids);
    bool sure = directory_by_id(&pairing->members, &sheet_ids) == index &&
                !names_another(&pairing->sheets, &member->names, found) &&
                !names_another(&pairing->members, &sheet->known_names, index);
    return sure ? found : NOBODY;
}

static size_t find_by_name(const struct pairing *pairing, size_t index)
{
    size_t found =
        directory_by_name(&pairing->sheets, &pairing->roster->members.items[index].names);
    if (found >= SEVERAL)
        return NOBODY;
    const struct sheet *sheet = &pairing->marks->sheets.items[found];
    return directory_by_name(&pairing->members, &sheet->known_names) == index ? found : NOBODY;
}

static void pair(struct pairing *pairing, struct roster *roster,
                 size_t (*find)(const struct pairing *, size_t))
{
    for (size_t i = 0; i < roster->members.count; i++) {
        size_t found = roster->members.items[i].sheet == NOBODY ? find(pairing, i) : NOBODY;
        if (found != NOBODY && !pairing->paired[found]) {
            roster->members.items[i].sheet = found;
            pairing->paired[found] = true;
        }
    }
}

static void add_absentee(struct pairing *pairing, struct member *member, struct class_marks *marks)
{
    const struct table *table = &pairing->roster->table;
    int line = table->rows.items[member->row].line;
    const char *name = member->names.items[0];
    AUTO_FREE char *id = xstrdup(member->ids.count > 0 ? member->ids.items[0] : name);
    while (map_get(&pairing->sheet_ids, id, NULL))
        replace_take(&id, xasprintf("%s, line %d", id, line));
    map_put(&pairing->sheet_ids, id, 0);

    member->sheet = marks->sheets.count;
    struct sheet *sheet = class_marks_add(marks, name, id);
    const struct strlist ids = deciding(pairing, &member->ids);
    if (directory_by_id(&pairing->left_over, &ids) != NOBODY ||
        directory_by_name(&pairing->left_over, &member->names) != NOBODY)
        sheet->doubt = xasprintf("a hand-in may belong to line %d of %s, but the name or the id "
                                 "fits more than one student",
                                 line, path_name(table->path));
}

int roster_enrol(struct roster *roster, struct class_marks *marks, struct strlist *strangers,
                 struct error *error)
{
    size_t count = marks->sheets.count;
    AUTO(pairing) pairing = {roster, marks, .paired = xcalloc(count, sizeof(bool))};
    for (size_t i = 0; i < roster->members.count; i++)
        enter(&pairing, &pairing.members, i, &roster->members.items[i].ids,
              &roster->members.items[i].names);
    for (size_t i = 0; i < count; i++) {
        const struct sheet *sheet = &marks->sheets.items[i];
        if (!roster->same_platform || sheet->student->platform_id)
            enter(&pairing, &pairing.sheets, i, &sheet->known_ids, &sheet->known_names);
        map_put(&pairing.sheet_ids, sheet->id, i);
    }
    pair(&pairing, roster, find_by_id);
    pair(&pairing, roster, find_by_name);

    const char *caveat = table_caveat(&roster->table);
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        const struct sheet *sheet = &marks->sheets.items[i];
        any |= pairing.paired[i];
        if (pairing.paired[i] || !sheet->student)
            continue;
        enter(&pairing, &pairing.left_over, i, &sheet->known_ids, &sheet->known_names);
        AUTO_FREE char *title = sheet_title(sheet);
        strlist_addf(strangers, "%s handed in, but fits no single row of %s%s", title,
                     path_name(roster->table.path), caveat);
    }
    if (!any)
        return error_input(error,
                           "%s: no row fits just one of those who handed in, such as \"%s\"; is it "
                           "for this assignment?%s",
                           roster->table.path, marks->sheets.items[0].name, caveat);
    ARRAY_EACH (member, &roster->members) {
        if (member->sheet == NOBODY)
            add_absentee(&pairing, member, marks);
        struct sheet *sheet = &marks->sheets.items[member->sheet];
        strlist_add_all(&sheet->known_ids, &member->ids);
        strlist_add_all(&sheet->known_names, &member->names);
    }
    return 0;
}

void roster_doubt_absentees(struct class_marks *marks)
{
    ARRAY_EACH (sheet, &marks->sheets) {
        if (!sheet->student && !sheet->doubt)
            sheet->doubt = xstrdup("nothing was found, but no zero is given while some hand-in "
                                   "fits nobody in the class");
    }
}
