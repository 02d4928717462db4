/* Rosters, gradebooks and overrides, against one small class. */
#include "classroom/marks/overrides.h"
#include "classroom/roster/enrolment.h"
#include "classroom/roster/pairing.h"
#include "codec/folding.h"
#include "tests/harness.h"

#define CANVAS "Student,ID,SIS User ID,SIS Login ID,Section,"

static struct student students[] = {
    {.name = (char[]){"José García"}, .id = (char[]){"11"}},
    {.name = (char[]){"Ann Lee"}, .id = (char[]){"12"}},
    {.name = (char[]){"Ann Lee"}, .id = (char[]){"13"}},
};

/* The grades are 62.5, 100 and none. */
static void set_up(struct class_marks *marks)
{
    *marks = (struct class_marks){.scale = 100, .decimals = 2};
    ARRAY_PUSH(&marks->problems, {"sortcards", 1, 50});
    for (size_t i = 0; i < COUNT_OF(students); i++) {
        students[i].platform_id = students[i].id;
        pairing_add_student(marks, &students[i]);
    }
    marks->sheets.items[0].grade = 62.5;
    marks->sheets.items[1].grade = 100;
}

static const struct {
    const char *roster;
    const char *sheets; /* of each row: its sheet, or + if it is new, or ? if that is in doubt */
} rosters[] = {
    {"name\njose garcia\nBo Ek\n", "0+"},
    {"Student\n\"García, José\"\n", "0"},
    {"Last name;First name\nGARCÍA;José\n", "0"},
    {"name\nJosé García\nAnn Lee\n", "0?"},
    {"name,id\nAnn Lee,13\nAnn Lee,12\nAnn Lee,14\n", "21+"},
    {"name,id\nAnn Lee,12\nAnn Lee,14\n", "1?"},
    {"name,id\nJosé García,1\nBo Ek,11\n", "0+"},
    {"id\n0011\n12.0\n", "01"},
    {"id\n11\n12\n12\n", "0??"},
    {"name,id\nJosé García,\nGarcía José,\nAnn Lee,12\n", "??1"},
    {"```csv\nname\nJosé García\nBo Ek\n```\n", "0+"},
    {"| name | id |\n|---|---|\n| José García | 11 |\n| Bo Ek | 5 |\n", "0+"},
    {"name\n=====\nJosé García\n# left in May\n...\nTotal: 1\n", "0"},
    {"name,id\nJosé García,11\n\xef\xbb\xbfname,id\nBo Ek,5\nTotal,2\n", "0+"},
    {"name,id\nJosé García,11\nAnn Lee,12\nBo Ek\nExported on 2026-09-20,\n", "01+"},
    {"name,id\nJosé García,\nTeam 2,\n", "0+"},
    {"Name,Algorithms\nid,name\n11,J G\n", "0"},
    {"username\n11\n#bek\n", "0+"},
    {"OrgDefinedId\n#11\n#5\n", "0+"},
    {"name,id\nBo Ek,11\nAnn Lee,12\n", "?1"},
    {"name,id\nPepe García,11\nAnn Lee-Smith,12\n李安,13\n", "012"},
};

static int enrol(struct roster *roster, struct class_marks *marks, struct strlist *strangers,
                 struct error *error)
{
    if (roster_read(roster, "roster.csv", error) < 0)
        return -1;
    pairing_enrol(roster, marks);
    return pairing_list_strangers(roster, marks, strangers, error);
}

START_TEST(pairs_rows_with_hand_ins)
{
    AUTO(class_marks) marks;
    AUTO(roster) roster = {0};
    AUTO(strlist) strangers = {0};
    set_up(&marks);
    harness_write("roster.csv", rosters[_i].roster);
    ASSERT_OK(enrol(&roster, &marks, &strangers, &error));
    AUTO(buffer) found = {0};
    size_t paired = 0;
    ARRAY_EACH (entry, &roster.entries) {
        const struct mark_sheet *sheet = &marks.sheets.items[entry->sheet];
        paired += sheet->student != NULL;
        if (sheet->student)
            buffer_printf(&found, "%zu", entry->sheet);
        else
            buffer_append_char(&found, sheet->doubt ? '?' : '+');
    }
    ck_assert_str_eq(found.data, rosters[_i].sheets);
    ck_assert_uint_eq(strangers.count, COUNT_OF(students) - paired);
}

static const struct {
    const char *roster;
    const char *message;
} bad_rosters[] = {
    {"name,id\n", "roster.csv has no students"},
    {"name\nBo Ek\n", "no row fits just one of those who handed in"},
    {"name\n\xc8\xe2\xe0\xed\n", "not UTF-8, and was read as Windows-1252"},
};

START_TEST(refuses_a_roster_of_nobody)
{
    AUTO(class_marks) marks;
    AUTO(roster) roster = {0};
    AUTO(strlist) strangers = {0};
    set_up(&marks);
    harness_write("roster.csv", bad_rosters[_i].roster);
    ASSERT_FAILS(enrol(&roster, &marks, &strangers, &error), ERROR_INPUT, bad_rosters[_i].message);
}

static const char *const spellings[][2] = {
    {"Işıl Yılmaz", "IŞIL YILMAZ"}, {"İpek", "ipek"},      {"Łukasz Wałęsa", "lukasz walesa"},
    {"Søren Đặng", "Soren Dang"},   {"Strauß", "STRAUSS"}, {"Zoe\u0308 O’Brien", "Zoë O'Brien"},
};

static const struct {
    const char *names[2];
    enum name_agreement likeness;
} likenesses[] = {
    {{"oneilann", "O'Neil, Ann"}, NAMES_SAME},
    {{"雨欣 陈", "陈雨欣"}, NAMES_SAME},
    {{"Ann Lee", "Ann Marie Lee"}, NAMES_AGREE},
    {{"Team A-Cy ONeil", "Cy O'Neil"}, NAMES_AGREE},
    {{"Jürgen Müller", "Juergen Mueller"}, NAMES_AGREE},
    {{"Łukasz Wałęsa", "?ukasz Wa??sa"}, NAMES_AGREE},
    {{"Robert Smith", "Bob Smith"}, NAMES_MAY_AGREE},
    {{"Red-Ek", "Ed Ek"}, NAMES_MAY_AGREE},
    {{"Team Anna", "Anna Berg"}, NAMES_MAY_AGREE},
    {{"A", "Ann Lee"}, NAMES_MAY_AGREE},
    {{"Иван Петров", "Ivan Petrov"}, NAMES_MAY_AGREE},
    {{"Team A", "Ada King"}, NAMES_DIFFER},
    {{"Li Wu", "Alice Smith"}, NAMES_DIFFER},
    {{"李明", "王芳"}, NAMES_DIFFER},
};

START_TEST(tells_how_alike_two_names_are)
{
    for (size_t first = 0; first < 2; first++) {
        AUTO(strlist) names = {0};
        strlist_add(&names, likenesses[_i].names[first]);
        ck_assert_int_eq(name_index_compare_names(&names, likenesses[_i].names[1 - first]),
                         likenesses[_i].likeness);
    }
}

START_TEST(finds_a_name_however_it_is_typed)
{
    AUTO_FREE char *exact = folded(spellings[_i][0]);
    AUTO_FREE char *typed = folded(spellings[_i][1]);
    ck_assert_str_eq(exact, typed);
}

static int fill(const struct platform *platform, const char *column, const char *text,
                struct buffer *filled, struct error *error)
{
    AUTO(graded_class) graded_class = {.marks = {.scale = 100, .decimals = 2}};
    AUTO(download) download = {.platform = platform};
    const struct gradebook_request request = {"book.csv", column, "sortcards"};
    for (size_t i = 0; i < COUNT_OF(students); i++)
        ARRAY_PUSH(&download.students, {.name = xstrdup(students[i].name),
                                        .id = xstrdup(students[i].id),
                                        .platform_id = xstrdup(students[i].id)});
    harness_write(request.path, text);
    if (gradebook_read(&graded_class.gradebook, &request, error) < 0 ||
        enrolment_make(&graded_class, &download, &(struct roster){0}, &(struct policy){0}, error) <
            0)
        return -1;
    graded_class.marks.sheets.items[0].grade = 62.5;
    graded_class.marks.sheets.items[1].grade = 100;
    return gradebook_fill(&graded_class.gradebook, &graded_class.marks, filled,
                          &graded_class.summary.gradebook, error);
}

/* A cell that changes is written as <before|after>. */
static const struct {
    const struct platform *platform;
    const char *column;
    const char *table;
} gradebooks[] = {
    {&canvas_platform, NULL,
     CANVAS "Lab (7),Final Score\n,,,,,Manual Posting,\n    Points Possible,,,,,20.00,(read only)\n"
            "\"García, J\",11,,,A,<|12.5>,3\n\"Lee, Ann\",13,12,,A,9,\nLee,12,,,A,<1.00|20>,\n"},
    {&canvas_platform, NULL, CANVAS "Lab (7),Sort Cards (8)\nA,11,,,,5,<|62.5>\nB,12,,,,,EX\n"},
    {&canvas_platform, "lab", CANVAS "Lab (7),Sort Cards (8)\nA,11,,,,<|62.5>,\nAnn Lee,99,,,,,\n"},
    {&canvas_platform, NULL, "Student;ID;Lab (7)\r\nPunkte;;10,00\r\nA;11;<|6,25>\r\nB;12;10,00"},
    {&canvas_platform, NULL, "Lab (7),ID,Student\n8,,Points Possible\n<|5>,11,A\n"},
    {&canvas_platform, NULL, "Student,ID,Lab (7)\nA,11,<|5>\nPoints Possible,,8\n"},
    {&canvas_platform, NULL, "Student,ID,Lab (7)\nPunkte,,8\nMittel,,3\nA,11,<|5>\nTotal,1,\n"},
    {&canvas_platform, NULL, "Student,ID,Lab (7)\nPoints,,\"1,000.00\"\nA,11,\"<1,000.00|625>\"\n"},
    {&canvas_platform, NULL, "Student,ID,Section,Lab (7)\nPoints,,,10.00\nA,11,\"1,2\",<|6.25>\n"},
    {&canvas_platform, NULL, "Student;ID;Lab (7);Total\nPunkte;;10\nA;11;<|6,25>;7,5\n"},
    {&moodle_platform, NULL, "Identifier;Grade;Maximum grade\nParticipant 11;<|5>;8,000\n"},
    {&canvas_platform, NULL,
     "Student;ID;Lab (7)\nPunkte;;10,00\nLee, Ann, B;13;7,25\nBo;14;1,50\nA;11;<|6,25>\n"},
    {&moodle_platform, NULL, "Grade,Maximum grade,Identifier\n<|5>,8,Participant 11\n"},
    {&plain_platform, NULL,
     CANVAS "Lab (7)\n\"García, José\",70,,,,<|62.5>\n\"Lee, Ann\",71,,,,\n"},
    {&moodle_platform, NULL,
     "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)\n"
     "Participant 12,Ann Lee,Submitted,<|8>,8.00,-\nParticipant 13,Ann Lee,Submitted,,8.00,-\n"},
    {&moodle_platform, NULL,
     "Kurs 3\nID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert\n"
     "Teilnehmer/in11,José García,Abgegeben,<|\"31,25\">,\"50,00\",-\n"},
    {&canvas_platform, NULL,
     "LastName,FirstName,ID,Section,Lab (7),Final Score (2026),Labs Punkte (2026)\n"
     "Points Possible,,,,8,(read only),(schreibgeschützt)\nGarcía,José,11,A,<|5>,,\n"},
    {&canvas_platform, NULL, "Student,ID,Lab (7),Labs Current Score (2026)\nA,11,<|62.5>,\n"},
    {&canvas_platform, NULL, "Student,ID,Final Grade (7)\nPoints Possible,,8\nA,11,<|5>\n"},
    {&moodle_platform, NULL,
     "Identifier,Grade,Maximum grade,Grade can be changed\n"
     "Participant 11,<|5>,8,Yes\nParticipant 12,3,8,No\n"},
    {&moodle_platform, NULL,
     "ID,Name,Status,Bewertung,Bestwertung,Workflow,Änderbar,Abgabe,Bewertet\n"
     "Teilnehmer/in11,José García,Ab,,8,Frei,Nein,-,-\nTeilnehmer/in12,Ann "
     "Lee,Ab,<|8>,8,Neu,Ja,-,-\n"},
    {&brightspace_platform, NULL,
     "OrgDefinedId,Last Name,First Name,Lab Points Grade (Numeric),Labs Subtotal Numerator,"
     "Lab Points Grade,End-of-Line Indicator\n#12,García,José,,,<|62.5>,#\n"},
    {&moodle_platform, NULL,
     "識別子,氏名,状態,評点,最大評点\n参加者11,José García,済,<100.00|62.5>,100.00\n"},
};

static char *side_of(const char *table, char side)
{
    struct buffer text = {0};
    char within = 0;
    for (; *table; table++) {
        if (*table == '<' || *table == '|')
            within = *table;
        else if (*table == '>')
            within = 0;
        else if (!within || within == side)
            buffer_append_char(&text, *table);
    }
    return buffer_take(&text);
}

/* These titles hold the marks of a change. */
static const char *const titled_gradebooks[][2] = {
    {"Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:8 Weight:10>,"
     "End-of-Line Indicator\n#jg,García,José,",
     ",#\n"},
    {"Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 8 Score] |1\t"
     "Lab [Total Pts: 8 Letter] |2\tLab [Total Pts: 8 Score] |3\nGarcía\tJosé\tjg\t\t\t",
     "\n"},
};

START_TEST(finds_the_maximum_in_a_title)
{
    const char *const *parts = titled_gradebooks[_i];
    AUTO(buffer) filled = {0};
    AUTO_FREE char *before = xasprintf("%sNeeds Grading%s", parts[0], parts[1]);
    AUTO_FREE char *after = xasprintf("%s5%s", parts[0], parts[1]);
    ASSERT_OK(fill(&plain_platform, NULL, before, &filled, &error));
    ck_assert_str_eq(filled.data, after);
}

START_TEST(fills_in_the_grades_alone)
{
    AUTO(buffer) filled = {0};
    AUTO_FREE char *before = side_of(gradebooks[_i].table, '<');
    AUTO_FREE char *after = side_of(gradebooks[_i].table, '|');
    ASSERT_OK(fill(gradebooks[_i].platform, gradebooks[_i].column, before, &filled, &error));
    ck_assert_str_eq(filled.data, after);
}

static const struct {
    const char *column;
    const char *table;
    const char *message;
} bad_gradebooks[] = {
    {NULL, "name,grade\nAnn,\n", "found no header with the columns of a Canvas gradebook"},
    {NULL, CANVAS "A (1),B (2)\nA,11,,,,,\n", "any of \"A (1)\", \"B (2)\"; choose with --column"},
    {"A", CANVAS "A (1),A (2)\nA,11,,,,,\n", "choose with --column"},
    {"C", CANVAS "A (1)\nA,11,,,,\n", "book.csv:1: no column is titled \"C\""},
    {"ID", CANVAS "A (1)\nA,11,,,,\n", "says who the student is"},
    {NULL, CANVAS "Final Score (2026)\nA,11,,,,\n", "found no column for the grades"},
    {"Sum", CANVAS "Sum (2)\nPoints,,,,,(read only)\nA,11,,,,\n", "is a total that Canvas"},
    {"Last Access", "Username,Last Access,A [Total Pts: 8] |1\n11,,\n", "does not take the points"},
    {NULL, CANVAS "Final Score\nA,11,,,,\n", "found no column for the grades"},
    {NULL, CANVAS "A (1)\nPoints,,,,,\"1,000\"\nA,11,,,,\n",
     "book.csv:2: the maximum grade \"1,000\" may be thousands"},
    {NULL, CANVAS "A (1)\nJosé García,99,,,,\n", "is it for this assignment?"},
    {NULL, "Id,Nom,Groupe,Note,Max\nParticipant11,J,,9.00,9.00\n", "choose with --column"},
    {NULL, "Identifier,Grade,Maximum Grade\nParticipant 11,,\n", "book.csv:2: the maximum"},
    {NULL, "Identifier,Grade,Maximum Grade\n", "book.csv has no students"},
    {NULL, "Identifier,Full name,Grade,Scale\nParticipant 11,J,,Good\n", "a scale of words"},
};

START_TEST(does_not_guess_at_a_gradebook)
{
    AUTO(buffer) filled = {0};
    ASSERT_FAILS(fill(&canvas_platform, bad_gradebooks[_i].column, bad_gradebooks[_i].table,
                      &filled, &error),
                 ERROR_INPUT, bad_gradebooks[_i].message);
}

START_TEST(applies_overrides)
{
    AUTO(class_marks) marks;
    set_up(&marks);
    harness_write("o.csv",
                  "Student;Problem;Grade;Comment;Marker\ngarcia, jose;;87,500;;Kim\n# 12;;50\n"
                  "13;Sort Cards;0;copied\n12;;;well done\n");
    ASSERT_OK(overrides_apply("o.csv", &marks, &error));
    const struct mark_sheet *sheets = marks.sheets.items;
    ck_assert_double_eq(sheets[0].override.score, 87.5);
    ck_assert_double_nan(sheets[1].override.score);
    ck_assert_str_eq(sheets[1].override.comment, "well done");
    ck_assert_double_nan(sheets[2].override.score);
    ck_assert_double_eq(sheets[2].marks.items[0].override.score, 0);
    ck_assert_str_eq(sheets[2].marks.items[0].override.comment, "copied");
}

static const struct {
    const char *table;
    const char *message;
} bad_overrides[] = {
    {"student,grade\nAnn Lee,5\n", "o.csv:2: more than one student is \"Ann Lee\""},
    {"student,grade\nJosé Garcíe,5\n", "did you mean José García?"},
    {"student,grade\n,5\n", "no student is \"\""},
    {"student,grade\n11,5\nJosé García,6\n", "o.csv:3: line 2 already sets this"},
    {"student,grade\n11,850\n", "from 0 to 100, not \"850\""},
    {"student,grade\n11,\n", "from 0 to 100"},
    {"student,grade\n11,8,5\n", "more cells than the header"},
    {"student,grade,\n11,8,5\n", "o.csv:2: \"5\" is in a column without a title"},
    {"student,grade,comment\n11,8,5\n", "o.csv:2: the comment is only a number"},
    {"student,problem,grade\n11,sortcards,51\n", "from 0 to 50"},
    {"student,problem,grade\n11,other,5\n", "no problem \"other\""},
    {"student,problme,grade\n", "unexpected column \"problme\"; did you mean \"problem\"?"},
    {"student,task,grade,comment\n", "unexpected column \"task\""},
    {"student,problem,grade,comment,Grade\n", "unexpected column \"Grade\""},
    {"student,grade\n#José García,5\n", "a comment needs a space after the #"},
    {"student,grade\n\xc8\xe2\xe0\xed,5\n", "was read as Windows-1252"},
};

START_TEST(refuses_a_bad_override)
{
    AUTO(class_marks) marks;
    set_up(&marks);
    harness_write("o.csv", bad_overrides[_i].table);
    ASSERT_FAILS(overrides_apply("o.csv", &marks, &error), ERROR_INPUT, bad_overrides[_i].message);
}

static const char *const signed_grades[] = {
    "+5",   "-5",      "-0",    "+ 5",     "\"+5,5\"", "'+5", "=+5", "\"=\"\"+5\"\"\"",
    "+5 %", "\u22125", "\2265", "\uff0b5", "\u200e-5", "(5)", "5-",  "+5.00E+00",
};

START_TEST(refuses_a_signed_grade)
{
    AUTO(class_marks) marks;
    set_up(&marks);
    AUTO_FREE char *table = xasprintf("student,grade\n12,1.00E+02\n11,%s\n", signed_grades[_i]);
    harness_write("o.csv", table);
    ASSERT_FAILS(overrides_apply("o.csv", &marks, &error), ERROR_INPUT,
                 "has a sign, but an override replaces the mark");
    ck_assert_double_eq(marks.sheets.items[1].override.score, 100);
}

START_TEST(refuses_a_grade_that_may_be_thousands)
{
    AUTO(class_marks) marks;
    set_up(&marks);
    marks.scale = 2000;
    harness_write("o.csv", "student;grade\n11;1.500\n");
    ASSERT_FAILS(overrides_apply("o.csv", &marks, &error), ERROR_INPUT,
                 "o.csv:2: the grade \"1.500\" may be 1500 or 1.5; write it as 1500 or 1.5000");
}

SUITE("classroom/tables")
{
    ADD_TABLE_TEST(pairs_rows_with_hand_ins, rosters);
    ADD_TABLE_TEST(refuses_a_roster_of_nobody, bad_rosters);
    ADD_TABLE_TEST(finds_a_name_however_it_is_typed, spellings);
    ADD_TABLE_TEST(tells_how_alike_two_names_are, likenesses);
    ADD_TABLE_TEST(fills_in_the_grades_alone, gradebooks);
    ADD_TABLE_TEST(finds_the_maximum_in_a_title, titled_gradebooks);
    ADD_TABLE_TEST(does_not_guess_at_a_gradebook, bad_gradebooks);
    ADD_TEST(applies_overrides);
    ADD_TABLE_TEST(refuses_a_bad_override, bad_overrides);
    ADD_TABLE_TEST(refuses_a_signed_grade, signed_grades);
    ADD_TEST(refuses_a_grade_that_may_be_thousands);
}
