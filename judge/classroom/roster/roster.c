/* Reads the students from the rows of a table. */
#include "classroom/roster/roster.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "codec/folding.h"

static const char *const name_titles[] = {"name", "full name", "student", "student name", NULL};
static const char *const first_titles[] = {"first name", "given name", NULL};
static const char *const last_titles[] = {"last name", "family name", "surname", NULL};
static const char *const id_titles[] = {
    "id",
    "student id",
    "sid",
    "id number",
    "sis user id",
    "sis login id",
    "login",
    "username",
    "email",
    "email address",
    "canvas user id",
    "user id",
    "login id",
    "org defined id",
    "identifier",
    "roster identifier",
    "github username",
    "github",
    NULL,
};
static const char *const group_titles[] = {"team", "team name", "group", "group name", NULL};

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
    if (*id)
        strlist_add_unique(ids, id);

    /* Brightspace exports each id with this before it. */
    if (*id == '#' && id[1])
        strlist_add_unique(ids, id + 1);
}

void roster_find_columns(struct roster *roster)
{
    const struct row *header = &roster->table.rows.items[0];
    roster->may_be_garbled = *table_caveat(&roster->table) != '\0';
    roster->columns.name = find_any(header, name_titles);
    roster->columns.first_name = find_any(header, first_titles);
    roster->columns.last_name = find_any(header, last_titles);
    roster->columns.group = find_any(header, group_titles);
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

/* A spreadsheet that saves in a code page may leave nothing of a name in another script. */
static bool is_legible(const struct roster *roster, const char *name)
{
    AUTO_FREE char *letters = folded(name);
    bool has_ascii = false;
    for (const char *at = name; *at; at++)
        has_ascii |= isalpha((unsigned char)*at) != 0;
    return *letters && (has_ascii || !roster->may_be_garbled);
}

void roster_add_entry(struct roster *roster, size_t row, const char *platform_id,
                      size_t name_column)
{
    const struct row *cells = &roster->table.rows.items[row];
    struct roster_entry entry = {.row = row, .sheet = NOBODY};
    add_id(&entry.ids, platform_id);
    ARRAY_EACH (column, &roster->columns.ids)
        add_id(&entry.ids, row_text(cells, *column));
    AUTO_FREE char *name = name_in(roster, cells, name_column);
    if (!*name && entry.ids.count == 0)
        return;
    strlist_add(&entry.names, *name ? name : entry.ids.items[0]);
    entry.named = is_legible(roster, name) && !strlist_contains(&entry.ids, name);
    name_index_add(&roster->people, roster->entries.count, &entry.ids, &entry.names);
    const struct strlist first_id = {entry.ids.items, .count = *platform_id ? 1 : 0};
    name_index_add(&roster->platform_ids, roster->entries.count, &first_id, &(struct strlist){0});
    ARRAY_PUSH(&roster->entries, entry);
}

const struct row *roster_row(const struct roster *roster, const struct roster_entry *entry)
{
    return &roster->table.rows.items[entry->row];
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

void roster_add_entries(struct roster *roster)
{
    const struct table *table = &roster->table;

    /* In a list of names alone, "Team 2" is one of them. */
    bool has_captions = 2 * count_lone_cells(table) < table->rows.count;
    for (size_t i = 1; i < table->rows.count; i++) {
        const struct row *row = &table->rows.items[i];
        if (!roster_is_remark(row) && !(has_captions && is_caption(row)))
            roster_add_entry(roster, i, "", NO_COLUMN);
    }
}

int roster_read(struct roster *roster, const char *path, struct error *error)
{
    *roster = (struct roster){0};
    if (table_read(&roster->table, path, is_header, "a column \"name\" or \"id\"", error) < 0)
        return -1;
    roster_find_columns(roster);
    roster_add_entries(roster);
    return roster->entries.count > 0 ? 0 : error_input(error, "%s has no students", path);
}

void roster_release(struct roster *roster)
{
    ARRAY_EACH (entry, &roster->entries) {
        strlist_release(&entry->names);
        strlist_release(&entry->ids);
    }
    ARRAY_RELEASE(&roster->entries);
    ARRAY_RELEASE(&roster->columns.ids);
    name_index_release(&roster->people);
    name_index_release(&roster->platform_ids);
    table_release(&roster->table);
}
