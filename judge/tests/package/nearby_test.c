/* The problem that a source file is meant for. */
#include "tests/package/fixture.h"

static const struct {
    const char *files;
    const char *source;
    const char *problem;
} layouts[] = {
    {"a.c|1.*", "a.c", "."},
    {"w/a.c|w/1.*", "w/a.c", "w"},
    {"a.c|test/1.*", "a.c", "."},
    {"a.c|tests.c|tests/1.*", "a.c", "."},
    {"a.c|tests/1.*|tests/judge.yaml", "a.c", "tests"},
    {"a.c|cases/1.*|notes/todo.txt", "a.c", "cases"},
    {"a.c|p/problem.yaml", "a.c", "p"},
    {"a.c|A/1.*|B/1.*|1.*", "a.c", "A"},
    {"a.c|tests/a/1.*|tests/b/1.*", "a.c", "tests/a"},
    {"a.c|b.c|b/1.*|c/1.*|mine/1.*", "a.c", "mine"},
    {"p/a.c|p/problem.yaml|p/a/1.*", "p/a.c", "p"},
    {"p/problem.xml|p/solutions/a.c", "p/solutions/a.c", "p"},
    {"p/problem.yaml|p/submissions/accepted/a.c", "p/submissions/accepted/a.c", "p"},
    {"problems/x/1.*|problems/y/1.*|solutions/x/y.c", "solutions/x/y.c", "problems/x"},
    {"problems/x/1.*|problems/y/1.*|solutions/y.c", "solutions/y.c", "problems/y"},
};

START_TEST(finds_the_problem)
{
    AUTO(error) error = {0};
    write_files(".", layouts[_i].files);
    AUTO_FREE char *found = package_find_nearby(layouts[_i].source, &error);
    ck_assert_msg(found, "%s", error.message);
    ck_assert_str_eq(found, layouts[_i].problem);
}

static const struct refusal refusals[] = {
    {"w/a.c|w/input.txt|w/photos.zip", "no problem or tests lie beside w/a.c"},
    {"w/a.c|w/b.c|w/b/1.*", "no problem or tests lie beside w/a.c"},
    {"w/a.c|1.*", "no problem or tests lie beside w/a.c"},
    {"w/a.c|w/p/problem.yaml|w/q/1.*", "several problems lie beside w/a.c (w/p, w/q)"},
    {"w/a.c|w/test/1.*|w/tests/1.*", "(w/test, w/tests)"},
    {"w/a.c|w/a/1.*|w/tests/a/1.*", "(w/a, w/tests/a)"},
};

START_TEST(does_not_guess)
{
    write_files(".", refusals[_i].files);
    ASSERT_FAILS(package_find_nearby("w/a.c", &error) ? 0 : -1, ERROR_INPUT, refusals[_i].message);
}

SUITE("package/nearby")
{
    ADD_TABLE_TEST(finds_the_problem, layouts);
    ADD_TABLE_TEST(does_not_guess, refusals);
}
