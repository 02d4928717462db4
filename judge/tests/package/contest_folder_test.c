#include "package/contest_folder.h"

#include "tests/package/fixture.h"

static const struct {
    const char *source;
    const char *files;
    const char *cases;
} folders[] = {
    {"a.py", "b.py|a1.*|a2.*|b1.*", "a1|a2"},
    {"a.py", "a1.*|b1.*", "a1"},
    {"A.cpp", "a.in1|a.out1|B.in1|B.out1", "a.in1"},
    {"a.py", "tests/a-1.*|tests/b-1.*", "a-1"},
    {"b.py", "a.py|a1.*", ""},
    {"c.py", "a1.*|b1.*", ""},
    {"a_slow.py", "a.py|a1.*|b1.*", "a1"},
    {"a2.py", "a.py|a1.*|a2.*|b1.*", "a1|a2"},
    {"a.py", "a2.py|a1.*|a2.*|b1.*", "a1|a2"},
    {"d2.c", "d1.c|d1-1.*|d2-1.*", "d2-1"},
    {"p1.c", "p10.c|p1.*|p10.*", "p1"},
    {"sum.c", "sum_digits.c|sum1.*|sum_digits1.*", "sum1"},
    {"sum_digits.c", "sum.c|sum1.*|sum_digits1.*", "sum_digits1"},
    {"a.py", "b1.*|b2.*", ""},
    {"a.py", "b.py|a1.*|b1.*|2.*|x.*", "2|a1|x"},
    {"max.py", "sum.py|sum-own-1.*", ""},
    {"new.c", "sum.c|max.c|sum1.*|max1.*", ""},

    /* None of these is a contest. */
    {"a.c", "t1.*|t2.*", "t1|t2"},
    {"a.c", "b.c|1.*|a1.*", "1|a1"},
    {"slow.c", "sum.c|sum1.*|big.*", "big|sum1"},
    {"sol.py", "gen.py|sol1.*|gen1.*|1.*", "1|gen1|sol1"},
    {"main.c", "a1.*|b1.*", "a1|b1"},
    {"test.c", "test1.*|sample1.*", "sample1|test1"},
};

START_TEST(gives_a_source_only_its_own_tests)
{
    AUTO(package) package = {0};
    AUTO_FREE char *source = path_join("p", folders[_i].source);
    write_files("p", folders[_i].source);
    write_files("p", folders[_i].files);
    ASSERT_OK(package_load_for_solver(&package, "p", PURPOSE_JUDGING, source, &error));
    assert_cases(package.problem, folders[_i].cases);
}
END_TEST

SUITE("package/contest_folder")
{
    ADD_TABLE_TEST(gives_a_source_only_its_own_tests, folders);
}
