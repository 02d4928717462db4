/* A column "Group" may list lab sections, whose members must never get one another's marks. So it
 * lists teams only if its title or the teacher says so, or the hand-ins are named after it. */
#include "classroom/roster/groups.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "classroom/roster/pairing.h"
#include "codec/folding.h"

#define NO_GROUP "0 na no none null nogroup noteam alone solo individual tbd unassigned ungrouped"

void groups_release(struct groups *groups)
{
    ARRAY_EACH (team, &groups->teams) {
        ARRAY_RELEASE(&team->members);
        ARRAY_RELEASE(&team->hand_ins);
    }
    ARRAY_RELEASE(&groups->teams);
    map_release(&groups->exact);
    map_release(&groups->loose);
}

/* "C" and "C++" are two groups, as are "1.1" and "11". Moodle turns underscores into blanks. */
static char *exact_key(const char *name)
{
    char *key = name_index_unpadded(name);
    for (char *at = key; *at; at++)
        *at = (char)(*at == '_' ? ' ' : tolower((unsigned char)*at));
    return key;
}

/* Moodle makes "Ramp;D" of "R&D", and those of group 3 call their folder "team3". */
static struct strlist loose_keys(const char *key)
{
    AUTO_FREE char *plain = folded(key);
    AUTO_FREE char *escaped = text_replaced(key, "&", "&amp;");
    struct strlist keys = {0};
    if (!*plain)
        return keys;
    strlist_add(&keys, plain);
    strlist_add_take(&keys, folded(escaped));
    strlist_addf(&keys, "team%s", plain);
    strlist_addf(&keys, "group%s", plain);
    return keys;
}

static struct team *team_called(struct groups *groups, const char *name)
{
    AUTO_FREE char *key = exact_key(name);
    size_t index = groups->teams.count;
    if (map_get(&groups->exact, key, &index))
        return &groups->teams.items[index];
    map_put(&groups->exact, key, index);
    AUTO(strlist) keys = loose_keys(key);
    ARRAY_EACH (loose, &keys)
        name_index_note(&groups->loose, *loose, index);
    ARRAY_PUSH(&groups->teams, {.name = name});
    return ARRAY_LAST(&groups->teams);
}

void groups_init(struct groups *groups, const struct roster *roster)
{
    *groups = (struct groups){.roster = roster};
    ARRAY_EACH (member, &roster->entries) {
        const char *name = row_text(roster_row(roster, member), roster->columns.group);
        AUTO_FREE char *key = exact_key(name);
        if (!*name || text_made_of(name, "-–—?./") || folded_is_among(key, NO_GROUP))
            continue;
        struct team *team = team_called(groups, name);
        ARRAY_PUSH(&team->members, member);
    }
}

static size_t find_team(const struct groups *groups, const char *name)
{
    AUTO_FREE char *exact = exact_key(name);
    AUTO_FREE char *loose = folded(exact);
    size_t index = NOBODY;
    map_get(&groups->loose, loose, &index);

    /* What Canvas leaves of "C++" is exactly "c". */
    if (index != SEVERAL || !text_equal(name, loose))
        map_get(&groups->exact, exact, &index);
    return index;
}

bool groups_have(const struct groups *groups, const char *name)
{
    return find_team(groups, name) != NOBODY;
}

bool groups_have_lookalike(const struct groups *groups, const struct team *team)
{
    AUTO_FREE char *exact = exact_key(team->name);
    AUTO(strlist) keys = loose_keys(exact);
    ARRAY_EACH (key, &keys) {
        size_t index = NOBODY;
        if (map_get(&groups->loose, *key, &index) && index == SEVERAL)
            return true;
    }
    return false;
}

static const char *handed_in_as(const struct groups *groups, const struct student *student)
{
    return student->login && !groups_have(groups, student->name) ? student->login : student->name;
}

/* Before version 4.1, Moodle gave each member a copy, as "Team A-Ann Lee". */
static bool is_members_copy(const struct groups *groups, const char *name)
{
    for (const char *end = strchr(name, '-'); end; end = strchr(end + 1, '-')) {
        AUTO_FREE char *start = xstrndup(name, (size_t)(end - name));
        if (groups_have(groups, start))
            return true;
    }
    return false;
}

/* Where a group's hand-in has a student's id too, an id tells nothing. */
static bool may_be_students(const struct groups *groups, const struct student *student)
{
    return !roster_platform(groups->roster)->gives_groups_a_members_id &&
           pairing_may_fit(groups->roster, student);
}

/* How many hand-ins are named after a group. */
struct name_counts {
    size_t sure;
    size_t ambiguous; /* each could be a student's too */
    size_t copies;
};

static struct name_counts count_names(const struct groups *groups, const struct download *download)
{
    struct name_counts counts = {0};
    ARRAY_EACH (student, &download->students) {
        if (!groups_have(groups, handed_in_as(groups, student)))
            counts.copies += roster_platform(groups->roster)->may_copy_group_work &&
                             is_members_copy(groups, student->name);
        else if (may_be_students(groups, student))
            counts.ambiguous++;
        else
            counts.sure++;
    }
    return counts;
}

static void assign_hand_ins(struct groups *groups, struct download *download, bool all_are_groups)
{
    ARRAY_EACH (student, &download->students) {
        size_t index = find_team(groups, handed_in_as(groups, student));
        if (index < SEVERAL && (all_are_groups || !may_be_students(groups, student)))
            ARRAY_PUSH(&groups->teams.items[index].hand_ins, student);
    }
    ARRAY_EACH (team, &groups->teams) {
        if (team->hand_ins.count == 1)
            team->hand_ins.items[0]->group = xstrdup(team->name);
    }
}

int groups_find_hand_ins(struct groups *groups, struct download *download, bool declared,
                         struct error *error)
{
    if (groups->teams.count == 0)
        return 0;
    const struct roster *roster = groups->roster;
    const char *title = row_text(&roster->table.rows.items[0], roster->columns.group);
    const struct name_counts counts = count_names(groups, download);
    size_t count = download->students.count;
    if (counts.ambiguous == count && !declared)
        return error_input(error,
                           "%s: each hand-in, such as \"%s\", could be a student's or a group's; "
                           "say `groups: %s` or `groups: none` in a policy",
                           roster->table.path, download->students.items[0].name, title);
    bool all_are_groups = counts.sure + counts.ambiguous == count;
    groups->are_teams = declared || folded_is_among(title, "team teamname") || all_are_groups ||
                        2 * (counts.sure + counts.copies) >= count;
    if (groups->are_teams)
        assign_hand_ins(groups, download, all_are_groups);
    return 0;
}
