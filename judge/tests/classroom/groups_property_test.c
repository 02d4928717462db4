/* No mark lands in the row of somebody outside the group that earned it.
 *
 * Each seed draws a class in teams, whose numbers overlap with the students' ids, and writes its
 * download and its tables as a platform would. Team T earns the mark T + 1, so a cell tells whose
 * work it is. Whole tables must give every member the mark. Tables that have lost the groups may
 * be refused or leave cells empty, but give no mark or zero to anybody else. */
#include <stdlib.h>

#include "tests/classroom/enrolment.h"

enum {
    CLASSES_FOR_EACH_KIND = 150,
    PEOPLE = 8,
    TEAMS = 6,
    GRADE_COLUMN = 4,
};

enum kind {
    MOODLE_GROUPS,
    MOODLE_COPIES, /* one for each member */
    CANVAS_GROUPS,
    PLAIN_GROUPS,
    PLAIN_MEMBERS, /* one member hands in */
};

static const enum kind kinds[] = {MOODLE_GROUPS, MOODLE_COPIES, CANVAS_GROUPS, PLAIN_GROUPS,
                                  PLAIN_MEMBERS};

/* As a table has each, as Moodle names its files, and as Canvas does. */
static const char *const people[PEOPLE][3] = {
    {"Ann Lee", "Ann Lee", "leeann"},       {"Bo Lee", "Bo Lee", "leebo"},
    {"Cy O'Neil", "Cy ONeil", "oneilcy"},   {"José García", "José García", "garcíajosé"},
    {"陈雨欣", "陈雨欣", "陈雨欣"},         {"Di Berg-Ek", "Di Berg-Ek", "bergekdi"},
    {"Anna Team", "Anna Team", "teamanna"}, {"Ed Ek", "Ed Ek", "eked"},
};
static const char *const teams[TEAMS][3] = {
    {"Team A", "Team A", "teama"},
    {"team_2", "team 2", "team_2"},
    {"3", "3", "3"},
    {"Lee's Lot", "Lees Lot", "leeslot"},
    {"Red-Ek", "Red-Ek", "redek"},
    {"Équipe: 1", "Équipe 1", "équipe1"},
};

struct draw {
    unsigned short seed[3];
    enum kind kind;
    bool blind;
    bool german;
    bool lists_groups;
    size_t ids[PEOPLE];
    size_t team_ids[PEOPLE];
    size_t team_of[PEOPLE];
    bool handed_in[TEAMS];
    struct strlist texts; /* the name and the contents of each file */
    struct buffer gradebook;
    struct buffer roster;
};

static void draw_release(struct draw *draw)
{
    strlist_release(&draw->texts);
    buffer_release(&draw->gradebook);
    buffer_release(&draw->roster);
}

static size_t below(struct draw *draw, size_t count)
{
    return (size_t)nrand48(draw->seed) % count;
}

static void shuffle_numbers(struct draw *draw, size_t numbers[PEOPLE])
{
    for (size_t i = 0; i < PEOPLE; i++) {
        size_t other = below(draw, i + 1);
        numbers[i] = numbers[other];
        numbers[other] = i + 11;
    }
}

static char *entry_for(const struct draw *draw, size_t person)
{
    size_t team = draw->team_of[person];
    const char *participant = draw->german ? "Teilnehmerin" : "Participant";
    switch (draw->kind) {
    case MOODLE_GROUPS:
        return xasprintf("%s_%zu_assignsubmission_file/a.c", teams[team][1], draw->team_ids[team]);
    case MOODLE_COPIES:
        return xasprintf("%s-%s_%zu_assignsubmission_file_a.c", teams[team][1],
                         draw->blind ? participant : people[person][1], draw->ids[person]);
    case CANVAS_GROUPS:
        return xasprintf("%s_%zu_%zu_a.c", teams[team][2], draw->ids[person], 900 + team);
    default:
        return xasprintf("%s.c", draw->kind == PLAIN_GROUPS ? teams[team][1] : people[person][1]);
    }
}

static void write_download(struct draw *draw)
{
    bool seen[TEAMS] = {0};
    for (size_t person = 0; person < PEOPLE; person++) {
        size_t team = draw->team_of[person];
        if (!seen[team])
            draw->handed_in[team] = person == 0 || below(draw, 4);
        if (draw->handed_in[team] && (!seen[team] || draw->kind == MOODLE_COPIES)) {
            strlist_add_take(&draw->texts, entry_for(draw, person));
            strlist_addf(&draw->texts, "%zu", team + 1);
        }
        seen[team] = true;
    }
}

/* Two columns of no account keep the grade in its place. */
static void write_worksheet(struct draw *draw)
{
    struct buffer *out = &draw->gradebook;
    buffer_printf(out, "%s,%s,%s,%s,%s\n", draw->german ? "ID" : "Identifier",
                  draw->blind ? "Status" : "Name", draw->blind ? "Gruppe" : "Status", "Group",
                  draw->german ? "Note,Max" : "Grade,Maximum grade");
    for (size_t person = 0; person < PEOPLE; person++) {
        const char *team = draw->lists_groups ? teams[draw->team_of[person]][0] : "";
        buffer_printf(out, "%s%zu,%s,%s,%s,,100\n", draw->german ? "Teilnehmer/in" : "Participant ",
                      draw->ids[person], draw->blind ? "ok" : people[person][0],
                      draw->blind ? team : "ok", team);
    }
}

static void write_gradebook_and_roster(struct draw *draw)
{
    buffer_append_text(&draw->gradebook, "Student,ID,SIS Login ID,Section,Lab (7)\n");
    buffer_printf(&draw->roster, "name,%s\n", draw->lists_groups ? "team" : "group");
    for (size_t person = 0; person < PEOPLE; person++) {
        buffer_printf(&draw->gradebook, "%s,%zu,,,\n", people[person][0], draw->ids[person]);
        buffer_printf(&draw->roster, "%s,%s\n", people[person][0],
                      draw->lists_groups || draw->kind == PLAIN_MEMBERS
                          ? teams[draw->team_of[person]][0]
                          : "");
    }
}

static void draw_class(struct draw *draw)
{
    draw->blind = below(draw, 2);
    draw->german = below(draw, 2);
    draw->lists_groups = below(draw, 3);
    shuffle_numbers(draw, draw->ids);
    shuffle_numbers(draw, draw->team_ids);
    for (size_t person = 0; person < PEOPLE; person++)
        draw->team_of[person] = below(draw, TEAMS);
    write_download(draw);
    if (draw->kind <= MOODLE_COPIES)
        write_worksheet(draw);
    else
        write_gradebook_and_roster(draw);
}

static void grade_by_contents(struct class_marks *marks)
{
    ARRAY_EACH (sheet, &marks->sheets) {
        AUTO(buffer) work = {0};
        if (sheet->student)
            append_work(&work, sheet);
        if (sheet->student || !sheet->doubt)
            sheet->grade = strtod(buffer_text(&work), NULL);
    }
}

static void check_cells(const struct draw *draw, const struct table *table, unsigned seed)
{
    for (size_t person = 0; person < PEOPLE; person++) {
        size_t team = draw->team_of[person];
        const char *cell = table->rows.items[1 + person].cells.items[GRADE_COLUMN].replacement;
        AUTO_FREE char *due = xasprintf("%zu", draw->handed_in[team] ? team + 1 : 0);
        ck_assert_msg(cell ? text_equal(cell, due) : !draw->lists_groups,
                      "seed %u: %s should have %s, not %s, in\n%s", seed, people[person][0], due,
                      cell ? cell : "nothing", draw->gradebook.data);
    }
}

START_TEST(gives_no_mark_outside_the_group)
{
    for (unsigned seed = 0; seed < CLASSES_FOR_EACH_KIND; seed++) {
        AUTO(draw) draw = {.seed = {(unsigned short)_i, (unsigned short)seed, (unsigned short)seed},
                           .kind = kinds[_i]};
        draw_class(&draw);
        struct sample_file download[PEOPLE + 1] = {0};
        for (size_t i = 0; i < draw.texts.count; i += 2)
            download[i / 2] = (struct sample_file){draw.texts.items[i], draw.texts.items[i + 1]};

        AUTO(enrolled) class;
        AUTO(error) refusal = {0};
        const struct class_files files = {download, draw.gradebook.data, draw.roster.data};
        if (enrol_class(&class, &files, &refusal) < 0) {
            ck_assert_msg(!draw.lists_groups, "seed %u: %s", seed, refusal.message);
            continue;
        }
        struct graded_class *graded_class = &class.graded_class;
        AUTO(buffer) filled = {0};
        grade_by_contents(&graded_class->marks);
        ASSERT_OK(gradebook_fill(&graded_class->gradebook, &graded_class->marks, &filled,
                                 &graded_class->summary.gradebook, &error));
        check_cells(&draw, &graded_class->gradebook.roster.table, seed);
    }
}

SUITE("classroom/groups_property")
{
    ADD_TABLE_TEST(gives_no_mark_outside_the_group, kinds);
}
