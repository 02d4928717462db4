#include "tests/package/fixture.h"

static void write_problems(void)
{
    write_files(".", "problems/two-sum/1.*|problems/a_b/1.*|problems/a-b/1.*|problems/notes/x.txt|"
                     "more/twosum/1.*|more/Éclair/problem.yaml|more/maze/problem.xml|here/1.*|"
                     "maze/main.c|junk/main.c|more/a/b/tests/1.*|more/a/loop@..");
    setenv("JUDGE_PATH", "gone::more", 1);
}

static const struct {
    const char *argument;
    const char *path;
} names[] = {
    {"TwoSum", "problems/two-sum"},
    {"a_b", "problems/a_b"},
    {"Éclair", "more/Éclair"},
    {"maze", "more/maze"},
    {"./maze", "./maze"},
    {"here", "here"},
    {"junk", "junk"},
    {"more/twosum", "more/twosum"},
};

START_TEST(finds_a_problem)
{
    AUTO(error) error = {0};
    write_problems();
    AUTO_FREE char *path = package_find(names[_i].argument, &error);
    ck_assert_pstr_eq(path, names[_i].path);
}

static const struct {
    const char *argument;
    const char *message;
} misses[] = {
    {"twosun", "unknown problem \"twosun\"; did you mean \"two-sum\"?"},
    {"clair", "did you mean \"Éclair\"?"},
    {"notes", "unknown problem \"notes\"; `judge list`"},
    {"", "unknown problem \"\""},
    {"ab", "\"ab\" could be problems/a-b or problems/a_b"},
    {"./twosum", "./twosum: No such file"},
};

START_TEST(explains_a_miss)
{
    write_problems();
    ASSERT_FAILS(package_find(misses[_i].argument, &error) ? 0 : -1, ERROR_INPUT,
                 misses[_i].message);
}

START_TEST(lists_the_problems_below_a_folder)
{
    AUTO(strlist) paths = {0};
    write_problems();
    ASSERT_OK(package_list("more", &paths, &error));
    ASSERT_OK(package_list("here", &paths, &error));
    assert_list(&paths, "more/a/b|more/maze|more/twosum|more/Éclair|here");
    ASSERT_FAILS(package_list("gone", &paths, &error), ERROR_INPUT, "gone: No such file");
}

SUITE("package/find")
{
    ADD_TABLE_TEST(finds_a_problem, names);
    ADD_TABLE_TEST(explains_a_miss, misses);
    ADD_TEST(lists_the_problems_below_a_folder);
}
