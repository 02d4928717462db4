/* The fields of the overrides file, read and written. */
#include <string.h>

#include "base/text.h"
#include "classroom/marks/overrides_edit.h"
#include "tests/harness.h"

/* Names and ids that a table could take for something else. */
static const char *const people[][2] = {
    {"Ann Lee", "12"},          {"Ann Lee", "013"},
    {"=cmd|x", "=cmd|x"},       {"# 1", "# 1"},
    {"Lee, \"Bo\"; -", "7"},    {"007", "007"},
    {"a\u00a0b ", "a\u00a0b "}, {"\u202eZoë\u202c", "z"},
};

struct scene {
    struct class_marks marks;
    struct student_lookup lookup;
    struct overrides overrides;
};

static void scene_release(struct scene *scene)
{
    overrides_release(&scene->overrides);
    student_lookup_release(&scene->lookup);
    class_marks_release(&scene->marks);
}

static void set_up(struct scene *scene, size_t problems)
{
    static const char *const names[] = {"sort", "2"};
    *scene = (struct scene){.marks = {.scale = 100}};
    for (size_t i = 0; i < problems; i++) {
        ARRAY_PUSH(&scene->marks.problems, {names[i], 1, 50});
        ARRAY_PUSH(&ARRAY_LAST(&scene->marks.problems)->rubric, {"style", 10});
    }
    for (size_t i = 0; i < COUNT_OF(people); i++)
        class_marks_add(&scene->marks, people[i][0], people[i][1]);
    student_lookup_init(&scene->lookup, &scene->marks);
}

static int parse(struct scene *scene, const char *text, struct error *error)
{
    AUTO(buffer) bytes = {0};
    buffer_append_text(&bytes, text);
    overrides_release(&scene->overrides);
    return overrides_parse_take(&scene->overrides, "o.csv", &bytes, &scene->lookup, &scene->marks,
                                error);
}

static const struct {
    const char *table;
    size_t problem;
    const char *field;
    const char *value;
} fields[] = {
    {"student,adjust_by\n12,5\n", WHOLE_GRADE, "adjust_by", "+5"},
    {"student;Adjust by\n12;'\u2212 2,50\n", WHOLE_GRADE, "adjust_by", "-2.5"},
    {"student,problem,adjust_by\n12,Sort,=+1\n", 0, "adjust_by", "+1"},
    {"student,adjust_by\n12,\n", WHOLE_GRADE, "adjust_by", ""},
    {"student,due_at\n12,2026-09-25 00:00:00\n", WHOLE_GRADE, "due_at", "2026-09-25"},
    {"student,due_at\n12,2026-09-25T18:00:00\n", WHOLE_GRADE, "due_at", "2026-09-25 18:00"},
    {"student,due_at\n12,25 Sep 2026 6:00 PM\n", WHOLE_GRADE, "due_at", "2026-09-25 18:00"},
    {"student,use_attempt\n12,2.0\n", 0, "use_attempt", "2"},
    {"student,comment,source_line\n12,a,\n12,b,x:y.c:3:  i++\n", 0, "source_line:x:y.c:3: i++",
     "b"},
    {"student,comment\n12,'- a;'=b\n", WHOLE_GRADE, "comment", "- a;=b"},
    {"student,comment\n12,'tis\n", WHOLE_GRADE, "comment", "'tis"},
    {"student,grade\n\"Lee, Ann (12)\",1\n", WHOLE_GRADE, "grade", "1"},
    {"student,problem,grade,comment,attempt,line,due\n12,,1,,x,y,z\n", WHOLE_GRADE, "grade", "1"},
};

START_TEST(reads_a_field)
{
    AUTO(scene) scene;
    set_up(&scene, 1);
    ASSERT_OK(parse(&scene, fields[_i].table, &error));
    AUTO_FREE char *value =
        field_value(&scene.marks, &(struct field_address){0, fields[_i].problem, fields[_i].field});
    ck_assert_str_eq(value, fields[_i].value);
}

static const char *const faults[][2] = {
    {"student,adjust_by\n12,--5\n",
     "o.csv:2: a bonus or a deduction must be a number from -100 to +100"},
    {"student,adjust_by\n12,5-\n", "a bonus or a deduction"},
    {"student,problem,adjust_by\n12,sort,-51\n", "from -50 to +50"},
    {"student,due_at\n12,25/09/26\n", "the due time must be like"},
    {"student,due_at\n12,46290\n", "the due time must be like"},
    {"student,use_file\n12,a.c\n", "use_file needs a problem beside it"},
    {"student,problem,use_attempt\n12,sort,0\n", "a whole number from 1"},
    {"student,problem,comment,source_line\n12,sort,x,14\n", "must be like main.c:14"},
    {"student,problem,comment,source_line\n12,sort,,a.c:1\n", "there is no comment for a.c:1"},
    {"student,problem,comment,source_line\n12,sort,x,a.c:1\n12,sort,y,a.c:1:\n",
     "o.csv:3: line 2 already sets"},
    {"student,grade\nBo Ek (12),1\n", "no student is"},
};

START_TEST(names_a_fault)
{
    AUTO(scene) scene;
    set_up(&scene, 2);
    ASSERT_FAILS(parse(&scene, faults[_i][0], &error), ERROR_INPUT, faults[_i][1]);
}

/* Each has something of the teacher's that has to stay. */
static const char *const starts[][2] = {
    {"Marks of Kim\nstudent\n", "Marks of Kim\n"},
    {"Student;Grade\r\n# Kim's\r\n\r\nStudent;Grade\r\nz;1,5", "# Kim's\r\n"},
    {"student\tproblem\tgrade\tcomment\tmarker\r12\t\t5\t\tKim\r", "\tKim"},
    {"```\n| student | comment |\n|---|---|\n| # Kim | x |\n```\n", "| # Kim | x |"},
    {"comment,student\nK\xefm,# K\xefm\n", "m,# K"},
};

static const char *const texts[] = {"",       "",     "8",      "3/5",      "=1+1",
                                    "'=x",    "a;-b", "\"",     "a,b|c\td", "x\n\n- y",
                                    "Łódź 👍", "# no", "student"};

static const struct {
    const char *field;
    bool needs_problem;
    const char *value; /* null for any text */
} edited[] = {
    {"grade", false, "7.5"},
    {"adjust_by", false, "-0.25"},
    {"due_at", false, "2026-09-25 18:00"},
    {"comment", false, NULL},
    {"rubric:style", true, "10"},
    {"use_attempt", true, "3"},
    {"use_file", true, NULL},
    {"source_line:-a.c:2: x = \"1\"; -y", true, NULL},
    {"source_line:a.c:9", true, NULL},
};

static void list_all(const struct class_marks *marks, const struct field_address *but,
                     struct strlist *lines)
{
    for (size_t sheet = 0; sheet < marks->sheets.count; sheet++) {
        for (size_t i = 0; i <= marks->problems.count; i++) {
            size_t problem = i < marks->problems.count ? i : WHOLE_GRADE;
            AUTO(facts) facts = {0};
            mark_sheet_list_fields(&marks->sheets.items[sheet], marks, problem, &facts);
            ARRAY_EACH (fact, &facts.all) {
                if (sheet != but->sheet || problem != but->problem ||
                    !text_equal(fact->subject, but->field))
                    strlist_addf(lines, "%zu %zu %s %s", sheet, problem, fact->subject,
                                 fact->value);
            }
        }
    }
    strlist_sort(lines);
}

static struct field_edit draw_edit(unsigned *seed, size_t problems)
{
    size_t kind = (size_t)rand_r(seed) % COUNT_OF(edited);
    size_t problem = (size_t)rand_r(seed) % (problems + !edited[kind].needs_problem);
    const char *text = texts[(size_t)rand_r(seed) % COUNT_OF(texts)];
    return (struct field_edit){{(size_t)rand_r(seed) % COUNT_OF(people),
                                problem < problems ? problem : WHOLE_GRADE, edited[kind].field},
                               edited[kind].value && *text ? edited[kind].value : text};
}

START_TEST(an_edit_changes_its_field_and_nothing_else)
{
    unsigned seed = (unsigned)_i;
    size_t problems = 1 + (size_t)_i / COUNT_OF(starts);
    const char *const *start = starts[(size_t)_i % COUNT_OF(starts)];
    AUTO(scene) scene;
    set_up(&scene, problems);
    ASSERT_OK(parse(&scene, start[0], &error));
    for (int step = 0; step < 150; step++) {
        const struct field_edit edit = draw_edit(&seed, problems);
        AUTO(strlist) before = {0};
        AUTO(strlist) after = {0};
        AUTO(buffer) bytes = {0};
        list_all(&scene.marks, &edit.address, &before);
        ASSERT_OK(overrides_edit(&scene.overrides, &scene.marks, &edit, 1, &bytes, &error));
        ASSERT_OK(parse(&scene, bytes.data, &error));
        list_all(&scene.marks, &edit.address, &after);
        AUTO_FREE char *value = field_value(&scene.marks, &edit.address);
        ck_assert_str_eq(value, edit.value);
        ck_assert(strlist_equal(&before, &after));
        harness_assert_contains(bytes.data, start[1]);
        ARRAY_EACH (row, &scene.overrides.table.rows) {
            ARRAY_EACH (cell, &row->cells)
                ck_assert_msg(!strspn(cell->text, "=@"), "%s is a formula", cell->text);
        }
    }
}

SUITE("classroom/overrides")
{
    ADD_TABLE_TEST(reads_a_field, fields);
    ADD_TABLE_TEST(names_a_fault, faults);
    tcase_add_loop_test(tests, an_edit_changes_its_field_and_nothing_else, 0, 2 * COUNT_OF(starts));
}
