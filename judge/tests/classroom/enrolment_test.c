/* Whose work counts for whom. Each hand-in is one file, with a letter in it. */
#include "tests/classroom/enrolment.h"

#define MOODLE(folder, work)                      \
    {                                             \
        folder "_assignsubmission_file/a.c", work \
    }
#define WORKSHEET "Identifier,Full name,Status,Group,Grade\n"
#define TEAMS                                                                    \
    WORKSHEET "Participant 3,Cy Chen,,Team B,\nParticipant 4,Di Diaz,,Team A,\n" \
              "Participant 5,Ed Ek,,Team A,\nParticipant 6,Flo Fox,,Default group,\n"
#define CANVAS "Student,ID,Lab (7)\n\"Adams, Ann\",101,\n\"Berg, Bo\",102,\n\"Chen, Cy\",103,\n"
#define PAIRS "ann,A\nbo,A\ncy,B\ndi,B\n"
#define GERMAN "Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n"

/* "NAME=WORK" for each sheet. In place of work, ? is a doubt and - a zero. With it, ? means that a
 * problem which the work lacks is in doubt. */
static char *describe(const struct class_marks *marks)
{
    struct buffer out = {0};
    ARRAY_EACH (sheet, &marks->sheets) {
        buffer_printf(&out, "%s%s=", out.length > 0 ? "; " : "", sheet->name);
        if (sheet->student)
            append_work(&out, sheet);
        if (sheet->doubt || !sheet->student)
            buffer_append_char(&out, sheet->doubt ? '?' : '-');
    }
    return buffer_take(&out);
}

struct enrolment_case {
    struct class_files files;
    const char *expected;
};

static const struct enrolment_case classes[] = {
    /* Moodle. */
    {{FILES(MOODLE("Team A_3", "a"), MOODLE("Team B_4", "b"), MOODLE("Default group", "d")), TEAMS},
     "Cy Chen=b; Di Diaz=a; Ed Ek=a; Flo Fox=d"},
    {{FILES(MOODLE("Team A_3", "a")), TEAMS}, "Cy Chen=-; Di Diaz=a; Ed Ek=a; Flo Fox=-"},
    {{FILES(MOODLE("Team A_4", "a"), MOODLE("Renamed_3", "b")), TEAMS},
     "Renamed=b; Cy Chen=?; Di Diaz=a; Ed Ek=a; Flo Fox=?"},
    {{FILES(MOODLE("Team A-Di Diaz_4", "a"), MOODLE("Team A-Ed Ek_5", "a")), TEAMS},
     "Di Diaz=a; Ed Ek=a; Cy Chen=-; Flo Fox=-"},
    {{FILES(MOODLE("Ramp;D_1", "r"), MOODLE("a b_2", "u"), MOODLE("C++_3", "p"),
            MOODLE("C_4", "c")),
      WORKSHEET "Participant 1,N,,C,\nParticipant 2,O,,C++,\nParticipant 3,P,,a_b,\n"
                "Participant 4,Q,,R&D,\n"},
     "N=c; O=p; P=u; Q=r"},
    {{FILES(MOODLE("Ann Lee_2", "a")),
      WORKSHEET "Participant 1,Ann Lee,,Ann Lee,\n"
                "Participant 2,Bo Ek,,B,\nParticipant 3,Cy,,Ann Lee,\n"},
     "Ann Lee=a; Bo Ek=-; Cy=a"},
    {{FILES(MOODLE("A_2", "a"), MOODLE("X_1", "x")),
      "Identifier,Status,Group,Grade\nParticipant 1,,B,\nParticipant 3,,A,\n"},
     "X=x; Participant 1=?; Participant 3=a"},
    {{FILES(MOODLE("A-Teilnehmerin_1", "a"), MOODLE("B-Teilnehmerin_2", "b")),
      "ID,Status,Gruppe," GERMAN "Teilnehmer/in1,Ab,A,,9,Ja,-,-\nTeilnehmer/in2,Ab,B,,9,Ja,-,-\n"},
     "Teilnehmer/in1=a; Teilnehmer/in2=b"},
    {{FILES(MOODLE("Rot_2", "r")),
      "ID,Name,Status,Ab,Bis,Ende,Gruppe,Bewerter," GERMAN
      "Teilnehmer/in1,Uwe,Ab,,,,Rot,Kim,,9,Ja,-,-\nTeilnehmer/in2,Ute,Ab,,,,Blau,Kim,,9,Ja,-,-\n"},
     "Uwe=r; Ute=-"},
    {{FILES(MOODLE("Uwe_1", "u")),
      "ID,Name,Status,Bewerter," GERMAN
      "Teilnehmer/in1,Uwe,Ab,Kim,,9,Ja,-,-\nTeilnehmer/in2,Ute,Ab,Kim,,9,Ja,-,-\n"},
     "Uwe=u; Ute=-"},
    {{FILES(MOODLE("Ann ONeil_1", "a"), MOODLE("Team Bo_2", "t"), MOODLE("Participant_3", "p")),
      "Identifier,Full name,Grade\nParticipant 1,Ann O'Neil,\nParticipant 2,Bo Ek,\n"
      "Participant 3,Cy Chen,\n"},
     "Ann ONeil=a; Participant=p; Team Bo=t; Bo Ek=?"},
    {{FILES(MOODLE("Иван Петров_1", "i")),
      "Identifier,Full name,Grade\nParticipant 1,\xc8\xe2\xe0\xed,\n"},
     "Иван Петров=i"},
    {{FILES(MOODLE("Ann_1", "a")), "Identifier,Full name,Grade,Last modified (submission)\n"
                                   "Participant 1,Ann,,-\nParticipant 2,Bo,,1 May 2026 9:00\n"},
     "Ann=a; Bo=?"},

    {{FILES(MOODLE("A_1", "a")), WORKSHEET "Participant 1,,,B,\nParticipant 2,,,A,\n"}, "1=-; 2=a"},

    /* Canvas. */
    {{FILES({"adamsann_101_9001_a.c", "a"}), CANVAS}, "Adams, Ann=a; Berg, Bo=-; Chen, Cy=-"},
    {{FILES({"adams_101_9001_a.c", "a"}), CANVAS}, "Adams, Ann=a; Berg, Bo=?; Chen, Cy=?"},
    {{FILES({"adamsann_101_9001_a.c", "a"}, {"chency_102_9002_a.c", "c"}), CANVAS},
     "Adams, Ann=a; chency=c; Berg, Bo=?; Chen, Cy=?"},
    {{FILES({"teama_101_9001_a.c", "a"}), CANVAS,
      "name,group_name\nAnn Adams,Team A\nBo Berg,Team A\nCy Chen,Team B\n"},
     "Adams, Ann=a; Berg, Bo=a; Chen, Cy=-"},
    {{FILES({"teama_101_9001_a.c", "a"}), CANVAS,
      "name,group\nAnn Adams,Team B\nBo Berg,Team A\nCy Chen,Team B\n"},
     "Adams, Ann=a?; Berg, Bo=a; Chen, Cy=?"},
    {{FILES({"teama_101_9001_a.c", "a"}), NULL,
      "name,canvas_user_id,group_name\nAnn,101,Team A\nBo,102,Team A\n"},
     "Ann=a; Bo=a"},
    {{FILES({"c_101_9001_a.c", "c"}, {"d_103_9002_a.c", "d"}), NULL,
      "name,group\nAnn,C\nBo,C++\nCy,D\n"},
     "c=c; Ann=?; Bo=?; Cy=d"},

    {{FILES({"teamadams_101_9001_a.c", "a"}), NULL, CANVAS}, "teamadams=a; Berg, Bo=?; Chen, Cy=?"},
    {{FILES({"anon_x7_9001_a.c", "a"}), NULL, "name,id\nAnn,x7\nBo,y8\n"}, "anon_x7=a; Bo=-"},

    /* Any roster. */
    {{FILES({"Team A/a.c", "a"}, {"group2.c", "b"}, {"ed.c", "e"}), NULL,
      "name,group\nann,team a\nbo,Team A\ncy,2\ndi,3\ned,\nflo,\n"},
     "ed=e; ann=a; bo=a; cy=b; di=-; flo=-"},
    {{FILES({"ann.c", "a"}), NULL, "name,team\n" PAIRS}, "ann=a; bo=a; cy=-; di=-"},
    {{FILES({"ann.c", "a"}), NULL, "name,group\n" PAIRS}, "ann=a; bo=?; cy=-; di=-"},
    {{FILES({"ann.c", "a"}), NULL, "name,Paar\n" PAIRS, "groups: paar"}, "ann=a; bo=a; cy=-; di=-"},
    {{FILES({"ann.c", "a"}), NULL, "name,team\n" PAIRS, "groups: none"}, "ann=a; bo=-; cy=-; di=-"},
    {{FILES({"ann.c", "a"}, {"bo.c", "b"}), NULL, "name,group\n" PAIRS "ed,A\n"},
     "ann=a; bo=b; cy=-; di=-; ed=-"},
    {{FILES({"ann.c", "a"}, {"bo.c", "b"}, {"B.c", "x"}), NULL, "name,group\n" PAIRS},
     "B=x; ann=a; bo=b; cy=?; di=?"},
    {{FILES({"ann.c", "a"}, {"bo.c", "b"}), NULL, "name,team\n" PAIRS "ed,A\n"},
     "ann=a?; bo=b?; cy=-; di=-; ed=?"},
    {{FILES({"ann.c", "a"}, {"bo.c", "a"}), NULL, "name,team\n" PAIRS "ed,A\n"},
     "ann=a; bo=a; cy=-; di=-; ed=a"},
    {{FILES({"ann.c", "a"}, {"A.c", "t"}), NULL, "name,team\n" PAIRS}, "ann=a?; bo=t; cy=-; di=-"},
    {{FILES({"a/x.c", "x"}, {"A/y.c", "y"}, {"B.c", "b"}), NULL, "name,team\n" PAIRS},
     "A=y; a=x; ann=?; bo=?; cy=b; di=b"},
    {{FILES({"ann.c", "a"}, {"cy.c", "c"}), NULL, "name,team\nann,none\nbo,none\ncy,-\ndi,-\n"},
     "ann=a; cy=c; bo=-; di=-"},
    {{FILES({"Team 1.c", "a"}), NULL, "name,group\nann,Team 1\nbo,Team1\n"}, "ann=a; bo=?"},
    {{FILES({"ann.c", "a"}), NULL, "name,team\nann,Team 1\nbo,1\n"}, "ann=a; bo=?"},
    {{FILES({"10.c", "x"}, {"team1.c", "a"}), NULL, "name,group\nann,1.0\nbo,10.0\ncy,01\n"},
     "ann=a; bo=x; cy=a"},
    {{FILES({"1.c", "a"}), NULL, "id,group\n1,2\n2,1\n", "groups: group"}, "1=-; 2=a"},
    {{FILES({"1.c", "a"}, {"3.c", "c"}), NULL, "id,group\n1,1\n2,1\n3,1\n"}, "1=a; 3=c; 2=-"},
    {{FILES({"A.c", "a"}), CANVAS, "name,group\nAnn Adams,A\nRobert Berg,A\n"},
     "Adams, Ann=a; Berg, Bo=?; Chen, Cy=?; Robert Berg=a"},

    /* A login is its owner's, whatever name it spells. A platform's own number is nobody's. */
    {{FILES({"weiwang.c", "a"}, {"bo.c", "b"}), NULL,
      "name,login\nWeiming Wang,weiwang\nWei Wang,ww2\nBo,bo\n"},
     "bo=b; weiwang=a; Wei Wang=?"},
    {{FILES({"weiwang.c", "a"}, {"ww2.c", "b"}),
      "Student,ID,SIS Login ID,Lab (7)\nWeiming Wang,1,weiwang,\nWei Wang,2,ww2,\nCy,3,cy,\n"},
     "weiwang=a; ww2=b; Cy=-"},
    {{FILES({"12-5 - Ann Lee - Sep 20, 2026 935 PM/a.c", "a"},
            {"13-5 - Bo Ek - Sep 20, 2026 935 PM/a.c", "b"}),
      NULL, "id,name\n12,Tom Lee\n20,Bo Ek\n"},
     "Ann Lee=a; Bo Ek=b; Tom Lee=?"},

    /* A row that shows work gets no zero. */
    {{FILES(MOODLE("Ann_1", "a")),
      WORKSHEET "Participant 1,Ann,,,\nParticipant 2,Bo,Reopened,,80\nParticipant 3,Cy,,,0\n"
                "Participant 4,Di,No submission - Extension granted until: 1 May 2026 9:00,,\n"},
     "Ann=a; Bo=?; Cy=-; Di=?"},
    {{FILES({"jo.c", "j"}), "Last Name,First Name,Username,Lab [Total Pts: 10 Score] |4\n"
                            "Gray,Jo,jo,Needs Grading\nLate,Lu,lu,Needs Grading\nEk,Ed,ed,\n"},
     "jo=j; Lu Late=?; Ed Ek=-"},

    /* Clones. */
    {{FILES({"hw-1-aa/a.c", "a"}, {"HW-1-bo-b/a.c", "b"}, {"hw-1-cy/a.c", "c"}), NULL,
      "identifier,github_username,github_id,name\nAnn,AA,1,\nBo,bo-b,2,B\nCy,,,\nDi,b,3,\n"},
     "HW-1-bo-b=b; hw-1-aa=a; hw-1-cy=c; Di=-"},
    {{FILES({"hw-a-x/a.c", "x"}, {"hw-a-y/a.c", "y"}, {"starter/a.c", "s"}), NULL,
      "login\na-x\na-y\ny\n"},
     "hw-a-x=x; hw-a-y=y; starter=s; y=?"},
    {{FILES({"hw-group-1/a.c", "a"}, {"hw-group-2/a.c", "b"}), NULL, "name,group\nann,2\nbo,1\n"},
     "ann=b; bo=a"},
};

START_TEST(gives_each_the_work_that_counts)
{
    AUTO(enrolled) class;
    ASSERT_OK(enrol_class(&class, &classes[_i].files, &error));
    AUTO_FREE char *found = describe(&class.graded_class.marks);
    ck_assert_str_eq(found, classes[_i].expected);
}

#define TIMED "Identifier,Status,Grade,Last modified (submission)\nParticipant 1,"
#define DUE "late: {due: 2026-09-20, percent_per_day: 10}"
#define BLIND FILES(MOODLE("Participant_1", "a"))

static const struct enrolment_case refusals[] = {
    {{FILES(MOODLE("Team A_3", "a")), "Identifier,Full name,Grade\nParticipant 3,Cy Chen,\n"},
     "\"Team A\" (line 2 has its id, but is for Cy Chen)"},
    {{FILES(MOODLE("Team A_3", "a")), "Identifier,Status,Grade\nParticipant 3,,\n"},
     "it needs a column \"Group\""},
    {{FILES(MOODLE("Team A_3", "a")), NULL, "name,id\nCy Chen,3\n"}, "no row fits"},
    {{FILES(MOODLE("Team A_3", "a")), NULL, "name,id\n王伟,3\n"}, "no row fits"},
    {{FILES({"mary-ann.c"}), NULL, "name\nAnn\n"}, "no row fits"},
    {{FILES({"1.c"}), NULL, "id,group\n1,2\n2,1\n"}, "could be a student's or a group's"},
    {{FILES({"ann.c"}), NULL, "name,team\nann,A\n", "groups: pair"},
     "policy.yaml:1: groups must be none or the title of a column"},
    {{BLIND, TIMED ",,01/02/2026 10:00\n", NULL, DUE},
     "book.csv:2: late.due needs the time in \"01/02/2026 10:00\""},
    {{BLIND, TIMED "Ok - Lisäaikaa: 27 syyskuuta 2026 23.59,,-\n", NULL, DUE}, "27 syyskuuta"},
    {{BLIND, "Identifier,Status,Grade\nParticipant 1,,\n", NULL, DUE},
     "Last modified (submission)"},
    {{BLIND, "Identifier,Grade,Last modified (submission)\nParticipant 1,,-\n", NULL, DUE},
     "\"Status\", which has the extensions"},
    {{BLIND, "ID,Status,Note,Max,Änderbar,Bewertet\nT1,Ab,,9,Ja,1. Mai 2026 9:00\n", NULL, DUE},
     "Last modified (submission)"},
};

START_TEST(refuses_to_guess)
{
    AUTO(enrolled) class;
    ASSERT_FAILS(enrol_class(&class, &refusals[_i].files, &error), ERROR_INPUT,
                 refusals[_i].expected);
}

#define OVERRIDDEN "Identifier,Status,Due date,Grade,Last modified (submission)\nParticipant 1,"
#define TUESDAY "\"Tuesday, 22 September 2026, 9:35 PM\""

static const struct {
    const char *worksheet;
    int days_late;
    bool draft;
} states[] = {
    {TIMED "Submitted for grading,,\"Sunday, 20 September 2026, 11:59 PM\"\n", 0},
    {TIMED "Submitted for grading - 1 day 21 hours late - ,," TUESDAY "\n", 2},
    {TIMED "Draft (not submitted) - 1 day 21 hours late,," TUESDAY "\n", 2, true},
    {TIMED
     "\"Submitted - Extension granted until: Tuesday, 22 September 2026, 9:35 PM -\",," TUESDAY,
     0},
    {OVERRIDDEN "Submitted,21 September 2026 23:00,," TUESDAY "\n", 1},
    {OVERRIDDEN "Submitted,,," TUESDAY "\n", 2},
    {"ID,Status,Ab,Bis,Ende," GERMAN
     "T1,Entwurf (nicht abgegeben),,21. September 2026 23:00,,,9,Ja,"
     "22. September 2026 21:35,1. Oktober 2026 8:00\n",
     1, true},
};

static int days_late(const struct policy *policy, const struct attempt *attempt)
{
    const struct arrival arrival = attempt_arrival(attempt);
    return lateness_of(&arrival, &policy->late, &(struct deadline){0}).days;
}

START_TEST(takes_the_state_of_a_hand_in_from_the_worksheet)
{
    AUTO(enrolled) class;
    const struct class_files files = {BLIND, states[_i].worksheet, NULL, DUE};
    ASSERT_OK(enrol_class(&class, &files, &error));
    const struct student *student = class.graded_class.marks.sheets.items[0].student;
    ck_assert_int_eq(days_late(&class.policy, student->attempts.items), states[_i].days_late);
    ck_assert_int_eq(policy_doubt_attempt(&class.policy, student, student->attempts.items, false) !=
                         NULL,
                     states[_i].draft);
}

START_TEST(shares_the_time_of_a_members_hand_in)
{
    AUTO(enrolled) class;
    const struct class_files files = {
        FILES(MOODLE("Ann_1", "a")),
        "Identifier,Full name,Status,Due date,Grade,Last modified (submission)\n"
        "Participant 1,Ann,Draft (not submitted),21 September 2026 23:00,," TUESDAY "\n"
        "Participant 2,Bo,No submission,20 September 2026 23:59,,-\n"
        "Participant 3,Cy,No submission,27 September 2026 23:59,,-\n",
        "name,team\nAnn,A\nBo,A\nCy,A\n", DUE};
    ASSERT_OK(enrol_class(&class, &files, &error));
    for (size_t i = 0; i < 3; i++) {
        const struct attempt *attempt =
            class.graded_class.marks.sheets.items[i].student->attempts.items;
        ck_assert_int_eq(days_late(&class.policy, attempt), i < 2);
        ck_assert(attempt->draft);
    }
}

/* "NAME ID FILE" for each student. */
static const struct enrolment_case canvas_names[] = {
    {{FILES({"team_2_102_9002_a.c"})}, "team_2 102 a.c"},
    {{FILES({"team_300_LATE_103_9003_a.c"})}, "team_300 103 a.c"},
    {{FILES({"team_2_102_text.html"})}, "team_2 102 text.html"},
    {{FILES({"cs_2026_102_9002_a.c"}, {"cs_2026_102_9003_b.h"})}, "cs_2026 102 a.c"},
    {{FILES({"red_100_101_9001_a.c"}, {"tan_100_102_9002_a.c"})},
     "red_100 101 a.c; tan_100 102 a.c"},
    {{FILES({"g_100_101_9001_a.c"}, {"g_200_102_9002_a.c"})}, "g_100 101 a.c; g_200 102 a.c"},
    {{FILES({"cs_2026_102_9002_a.c"}), CANVAS}, "cs_2026 102 a.c"},
    {{FILES({"team_101_102_9002_a.c"}), CANVAS}, "team_101 102 a.c"},
    {{FILES({"ann_101_9001_20261234_a.c"})}, "ann 101 20261234_a.c"},
    {{FILES({"ann_12_9001_1_a.c"})}, "ann 12 1_a.c"},
    {{FILES({"ann_12_900_2026_a.c"}, {"ann_12_901_2026_b.c"})}, "ann 12 2026_a.c"},
    {{FILES({"ann_12_900_2026_a.c"}), "Student,ID,Lab (7)\nAnn,12,\nBo,900,\n"}, "ann 12 2026_a.c"},
};

START_TEST(tells_a_groups_number_from_a_users)
{
    AUTO(enrolled) class;
    AUTO(strlist) students = {0};
    ASSERT_OK(enrol_class(&class, &canvas_names[_i].files, &error));
    ARRAY_EACH (student, &class.download.students)
        strlist_addf(&students, "%s %s %s", student->name, student->platform_id,
                     student->attempts.items[0].files.items[0].name);
    AUTO_FREE char *found = strlist_join(&students, "; ");
    ck_assert_str_eq(found, canvas_names[_i].expected);
}

SUITE("classroom/enrolment")
{
    ADD_TABLE_TEST(gives_each_the_work_that_counts, classes);
    ADD_TABLE_TEST(refuses_to_guess, refusals);
    ADD_TABLE_TEST(takes_the_state_of_a_hand_in_from_the_worksheet, states);
    ADD_TEST(shares_the_time_of_a_members_hand_in);
    ADD_TABLE_TEST(tells_a_groups_number_from_a_users, canvas_names);
}
