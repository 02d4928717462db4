/* The hand-ins of whole teams are set aside first, since their numbers are nobody's. Then the
 * tables are paired with the rest, and last each team's work goes to its members. */
#include "classroom/roster/enrolment.h"

#include "classroom/import/platform.h"
#include "classroom/roster/cloned_repos.h"
#include "classroom/roster/gradebook_format.h"
#include "classroom/roster/group_work.h"
#include "classroom/roster/pairing.h"

struct enrolment {
    struct graded_class *graded_class;
    struct download *download;
    const struct policy *policy;
    struct roster *gradebook;      /* the table of the class's, which may be empty */
    ARRAY(struct roster *) tables; /* those that were given, the gradebook first */
    struct groups groups;
};

static void enrolment_release(struct enrolment *enrolment)
{
    ARRAY_RELEASE(&enrolment->tables);
    groups_release(&enrolment->groups);
}

static int choose_groups(struct enrolment *enrolment, struct error *error)
{
    const struct policy *policy = enrolment->policy;
    struct roster *chosen = NULL;
    ARRAY_EACH (table, &enrolment->tables) {
        size_t *column = &(*table)->columns.group;
        if (policy->no_groups)
            *column = NO_COLUMN;
        else if (policy->groups)
            *column = row_find(&(*table)->table.rows.items[0], policy->groups);
        if (!chosen && *column != NO_COLUMN)
            chosen = *table;
    }
    if (chosen)
        groups_init(&enrolment->groups, chosen);
    else if (policy->groups)
        return policy_refuse_groups(policy, error);
    return 0;
}

static void interpret_download(struct enrolment *enrolment)
{
    struct download *download = enrolment->download;
    const struct gradebook *gradebook = &enrolment->graded_class->gradebook;
    const struct platform *platform = download->platform;
    if (gradebook->platform == platform && platform->gradebook->has_download_ids)
        enrolment->gradebook->platform = platform;
    if (gradebook_describes_download(gradebook))
        worksheet_describe_download(&gradebook->worksheet, enrolment->gradebook, download);
    if (platform->settle_ids)
        platform->settle_ids(download,
                             enrolment->tables.count > 0 ? enrolment->tables.items[0] : NULL);
    ARRAY_EACH (table, &enrolment->tables) {
        (*table)->meets_private_ids = platform->has_private_ids;
        if (platform->named_by_hand)
            cloned_repos_find_logins(download, *table);
    }
}

/* Where the id of a team's hand-in is one member's, the gradebook knows whose. */
static void add_sheets(struct enrolment *enrolment)
{
    struct class_marks *marks = &enrolment->graded_class->marks;
    ARRAY_EACH (student, &enrolment->download->students) {
        if (student->group && !roster_platform(enrolment->gradebook)->gives_groups_a_members_id)
            continue;
        pairing_add_student(marks, student);
        if (student->login && enrolment->download->platform->named_by_hand)
            strlist_add(&ARRAY_LAST(&marks->sheets)->known_names, student->login);
    }
}

static void take_names_from_gradebook(struct enrolment *enrolment)
{
    const struct roster *gradebook = enrolment->gradebook;
    const struct platform *platform = roster_platform(gradebook);
    if (!platform->garbles_names && !(platform->may_copy_group_work && enrolment->groups.are_teams))
        return;
    ARRAY_EACH (entry, &gradebook->entries)
        replace_take(&enrolment->graded_class->marks.sheets.items[entry->sheet].name,
                     xstrdup(entry->names.items[0]));
}

static void doubt_absentees(struct class_marks *marks, const char *reason)
{
    ARRAY_EACH (sheet, &marks->sheets) {
        if (!sheet->student && !sheet->doubt)
            sheet->doubt = xstrdup(reason);
    }
}

/* For a platform that gives a group's hand-in the id of one member. */
static void doubt_unnamed_partners(struct graded_class *graded_class, const struct roster *table,
                                   const struct platform *platform)
{
    bool any = false;
    ARRAY_EACH (entry, &table->entries) {
        struct student *student = graded_class->marks.sheets.items[entry->sheet].student;
        if (!student || student->group || student->anonymous || !entry->named ||
            name_index_compare_names(&entry->names, student->name) == NAMES_SAME)
            continue;
        strlist_addf(&graded_class->summary.groups,
                     "%s may be a group, and its mark goes to %s alone", student->name,
                     entry->names.items[0]);
        any = student->may_be_group = true;
    }
    if (!any)
        return;
    strlist_addf(&graded_class->summary.groups,
                 "%s should pass such a mark on to the group; to give each member the mark and "
                 "the feedback here, give a --roster with a column \"team\"",
                 platform->title);
    doubt_absentees(&graded_class->marks,
                    "nothing was found, but the student may be in a group that handed in");
}

static int apply_worksheet(struct enrolment *enrolment, struct error *error)
{
    struct graded_class *graded_class = enrolment->graded_class;
    if (!gradebook_describes_download(&graded_class->gradebook))
        return 0;
    return worksheet_apply(&graded_class->gradebook.worksheet, enrolment->gradebook,
                           &graded_class->marks, enrolment->policy->late.due.set, error);
}

/* A member's own hand-in takes its time along to the partners, whose rows may add an extension. */
static int share_group_work(struct enrolment *enrolment, struct error *error)
{
    const struct groups *groups = &enrolment->groups;
    if (apply_worksheet(enrolment, error) < 0)
        return -1;
    if (groups->are_teams) {
        if (group_work_share(groups, enrolment->graded_class, error) < 0)
            return -1;
        return apply_worksheet(enrolment, error);
    }

    /* What a worksheet has there in an assignment without groups is the marker. */
    bool may_be_markers = groups->roster == enrolment->gradebook &&
                          gradebook_describes_download(&enrolment->graded_class->gradebook);
    if (groups->roster && !may_be_markers)
        group_work_withhold(groups, enrolment->graded_class);
    return 0;
}

/* Without a table of groups, a Moodle group is listed under its number, and overrides may name it
 * so. */
static void note_group_numbers(struct enrolment *enrolment)
{
    const struct download *download = enrolment->download;
    AUTO(map) groups = {0};
    for (size_t i = 0; download->platform->has_private_ids && i < download->students.count; i++) {
        if (download->students.items[i].group)
            map_put(&groups, download->students.items[i].id, i);
    }
    ARRAY_EACH (sheet, &enrolment->graded_class->marks.sheets) {
        size_t index;
        if (map_get(&groups, sheet->id, &index) &&
            sheet->student != &download->students.items[index])
            sheet->group_with_id = xstrdup(download->students.items[index].name);
    }
}

static int check_tables(struct enrolment *enrolment, struct error *error)
{
    struct graded_class *graded_class = enrolment->graded_class;
    struct strlist *strangers = &graded_class->summary.strangers;
    ARRAY_EACH (table, &enrolment->tables) {
        if (pairing_list_strangers(*table, &graded_class->marks, strangers, error) < 0)
            return -1;
    }
    gradebook_doubt_absentees(&graded_class->gradebook, &graded_class->marks);
    const struct platform *platform = enrolment->download->platform;
    if (enrolment->tables.count > 0 && platform->gives_groups_a_members_id)
        doubt_unnamed_partners(graded_class, enrolment->tables.items[0], platform);
    if (graded_class->marks.missing_is_zero && strangers->count > 0)
        doubt_absentees(&graded_class->marks, "nothing was found, but no zero is given while some "
                                              "hand-in fits nobody in the class");
    return 0;
}

int enrolment_make(struct graded_class *graded_class, struct download *download,
                   struct roster *roster, const struct policy *policy, struct error *error)
{
    AUTO(enrolment) enrolment = {graded_class, download, policy,
                                 .gradebook = &graded_class->gradebook.roster};
    if (enrolment.gradebook->entries.count > 0)
        ARRAY_PUSH(&enrolment.tables, enrolment.gradebook);
    if (roster->entries.count > 0)
        ARRAY_PUSH(&enrolment.tables, roster);
    if (choose_groups(&enrolment, error) < 0)
        return -1;
    interpret_download(&enrolment);
    if (groups_find_hand_ins(&enrolment.groups, download, policy->groups != NULL, error) < 0)
        return -1;
    add_sheets(&enrolment);
    ARRAY_EACH (table, &enrolment.tables)
        pairing_enrol(*table, &graded_class->marks);
    take_names_from_gradebook(&enrolment);
    note_group_numbers(&enrolment);
    return share_group_work(&enrolment, error) < 0 ? -1 : check_tables(&enrolment, error);
}
