/* A team's work is the hand-in that is named after it, or else the one that its members made. A
 * member's own hand-in always counts for that member. */
#include "classroom/roster/group_work.h"

#include "base/path.h"
#include "base/text.h"
#include "codec/digest.h"

enum {
    MOST_PARTNERS = 200 /* each gets the names of all the others */
};

/* The sheets of one team. */
struct members {
    ARRAY(struct mark_sheet *) present; /* with a hand-in of their own */
    ARRAY(struct mark_sheet *) absent;
};

static void members_release(struct members *members)
{
    ARRAY_RELEASE(&members->present);
    ARRAY_RELEASE(&members->absent);
}

static struct members members_of(const struct team *team, const struct class_marks *marks)
{
    struct members members = {0};
    ARRAY_EACH (member, &team->members) {
        struct mark_sheet *sheet = &marks->sheets.items[(*member)->sheet];
        if (sheet->student)
            ARRAY_PUSH(&members.present, sheet);
        else
            ARRAY_PUSH(&members.absent, sheet);
    }
    return members;
}

/* The digests of the files of the last attempt, whatever they are called; null if one cannot be
 * read. */
static char *contents_of(const struct student *student)
{
    AUTO(strlist) digests = {0};
    ARRAY_EACH (file, &ARRAY_LAST(&student->attempts)->files) {
        AUTO(error) unreadable = {0};
        struct digest digest;
        if (file->fault || (file->path && digest_file(file->path, &digest, &unreadable) < 0))
            return NULL;
        if (file->path)
            strlist_add(&digests, digest.hex);
    }
    strlist_sort(&digests);
    return strlist_join(&digests, " ");
}

static bool is_earlier(const struct student *a, const struct student *b)
{
    const struct attempt *first = ARRAY_LAST(&a->attempts);
    const struct attempt *second = ARRAY_LAST(&b->attempts);
    return first->late != second->late ? second->late : first->time_s < second->time_s;
}

/* The earliest of the members' hand-ins, if they are all the same; or null. */
static const struct student *common_work(const struct members *members)
{
    const struct student *work = members->present.items[0]->student;
    if (members->present.count == 1)
        return work;
    AUTO_FREE char *wanted = contents_of(work);
    ARRAY_EACH (sheet, &members->present) {
        AUTO_FREE char *contents = contents_of((*sheet)->student);
        if (!contents || !text_equal(contents, wanted))
            return NULL;
        if (is_earlier((*sheet)->student, work))
            work = (*sheet)->student;
    }
    return work;
}

static void give(struct graded_class *graded_class, struct mark_sheet *sheet,
                 const struct student *work)
{
    struct student *student = xmalloc(sizeof *student);
    *student = (struct student){.name = xstrdup(sheet->name), .id = xstrdup(sheet->id)};
    ARRAY_EACH (attempt, &work->attempts)
        ARRAY_PUSH(&student->attempts, attempt_copy(attempt));
    ARRAY_PUSH(&graded_class->students, student);
    sheet->student = student;
}

static void doubt(struct mark_sheet *sheet, const char *reason)
{
    if (!sheet->doubt)
        sheet->doubt = xstrdup(reason);
}

static void name_partners(const struct team *team, const struct class_marks *marks)
{
    ARRAY_EACH (member, &team->members) {
        struct student *student = marks->sheets.items[(*member)->sheet].student;
        if (!student)
            continue;
        strlist_release(&student->partners);
        ARRAY_EACH (other, &team->members) {
            if (other != member)
                strlist_add(&student->partners, marks->sheets.items[(*other)->sheet].name);
        }
    }
}

/* On Canvas, the hand-in that is named after a team is on one member's sheet. */
static bool holds_work_of_another_team(const struct members *members, const struct team *team)
{
    ARRAY_EACH (sheet, &members->present) {
        const char *group = (*sheet)->student->group;
        if (group && !text_equal(group, team->name))
            return true;
    }
    return false;
}

/* Null if nobody in the team handed in, or with *TROUBLE set if it is not clear what counts. */
static const struct student *choose_work(const struct team *team, const struct members *members,
                                         const char **trouble)
{
    if (team->hand_ins.count > 1)
        *trouble = "several hand-ins are named after this group";
    else if (holds_work_of_another_team(members, team))
        *trouble = "a member handed in under the name of another group";
    else if (team->hand_ins.count == 1)
        return team->hand_ins.items[0];
    if (*trouble || members->present.count == 0)
        return NULL;
    const struct student *work = common_work(members);
    *trouble = work ? NULL : "its members handed in different work, and each keeps their own";
    return work;
}

/* Tells of those who handed in beside the team, and returns whether there are any. */
static bool list_loners(const struct team *team, const struct members *members,
                        struct strlist *lines)
{
    size_t before = lines->count;
    ARRAY_EACH (sheet, &members->present) {
        if (team->hand_ins.count == 0 || (*sheet)->student == team->hand_ins.items[0])
            continue;
        strlist_addf(lines, "%s: %s handed in alone too, and is marked on that", team->name,
                     (*sheet)->name);
        doubt(*sheet, "the student's own hand-in has nothing for it, but the group's may have");
    }
    return lines->count > before;
}

static void share_work(const struct team *team, const struct members *members,
                       const struct student *work, struct graded_class *graded_class)
{
    struct strlist *lines = &graded_class->summary.groups;
    AUTO(strlist) names = {0};
    ARRAY_EACH (sheet, &members->absent) {
        if ((*sheet)->doubt)
            continue;
        give(graded_class, *sheet, work);
        if (team->hand_ins.count > 0)
            (*sheet)->student->feedback_entry = xstrdup(work->feedback_entry);
        strlist_add(&names, (*sheet)->name);
    }
    AUTO_FREE char *list = strlist_join(&names, "; ");
    if (names.count > 0 && team->hand_ins.count > 0)
        strlist_addf(lines, "%s: its hand-in counts for %s", team->name, list);
    else if (names.count > 0)
        strlist_addf(lines, "%s: the hand-in of %s also counts for %s", team->name, work->name,
                     list);
    if (!list_loners(team, members, lines))
        name_partners(team, &graded_class->marks);
}

static void share_in_team(const struct groups *groups, const struct team *team,
                          const struct members *members, struct graded_class *graded_class)
{
    const char *trouble = NULL;
    const struct student *work = choose_work(team, members, &trouble);
    if (work)
        share_work(team, members, work, graded_class);
    else if (!trouble && groups_have_lookalike(groups, team))
        trouble = "nothing was found, but another group has nearly the same name";
    if (trouble)
        strlist_addf(&graded_class->summary.groups, "%s: %s", team->name, trouble);
    ARRAY_EACH (member, &team->members) {
        struct mark_sheet *sheet = &graded_class->marks.sheets.items[(*member)->sheet];
        if (trouble)
            doubt(sheet, *ARRAY_LAST(&graded_class->summary.groups));
        if (sheet->student && !sheet->student->group)
            sheet->student->group = xstrdup(team->name);
    }
}

int group_work_share(const struct groups *groups, struct graded_class *graded_class,
                     struct error *error)
{
    ARRAY_EACH (team, &groups->teams) {
        AUTO(members) members = members_of(team, &graded_class->marks);
        if (team->members.count > MOST_PARTNERS && members.present.count + team->hand_ins.count > 0)
            return error_input(error, "%s: the group \"%s\" has more than %d members",
                               groups->roster->table.path, team->name, MOST_PARTNERS);
        share_in_team(groups, team, &members, graded_class);
    }
    return 0;
}

void group_work_withhold(const struct groups *groups, struct graded_class *graded_class)
{
    /* In a lab section, several hand in. */
    bool may_be_teams = false;
    ARRAY_EACH (team, &groups->teams) {
        AUTO(members) members = members_of(team, &graded_class->marks);
        may_be_teams |= members.present.count == 1 && members.absent.count > 0;
    }
    if (!may_be_teams)
        return;
    const struct table *table = &groups->roster->table;
    const char *title = row_text(&table->rows.items[0], groups->roster->columns.group);
    strlist_addf(&graded_class->summary.groups,
                 "no mark is shared, since the column \"%s\" of %s may list lab sections; in a "
                 "policy, say `groups: %s` if its members hand in together, or else `groups: none`",
                 title, path_name(table->path), title);
    ARRAY_EACH (team, &groups->teams) {
        AUTO(members) members = members_of(team, &graded_class->marks);
        if (members.present.count > 0 && graded_class->marks.missing_is_zero) {
            ARRAY_EACH (sheet, &members.absent)
                doubt(*sheet, "nothing was found, but no zero is given while the hand-in of "
                              "another in the group may count");
        }
    }
}
