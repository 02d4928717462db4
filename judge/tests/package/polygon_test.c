#include "base/clock.h"
#include "tests/package/fixture.h"

#define PACKAGE(judging, tests, assets)                                                            \
    "tests/01|tests/01.a|tests/02|tests/02.a|tests/03|tests/03.a|files/check.cpp|files/testlib.h|" \
    "files/other.cpp|problem.xml=<problem><names><name language='russian' value='Я'/>"            \
    "<name language='english' value='A &amp; B'/></names>\n<judging " judging ">"                  \
    "<testset name='tests'><time-limit>1500</time-limit><memory-limit>67108864</memory-limit>"     \
    "<input-path-pattern>tests/%02d</input-path-pattern>"                                          \
    "<answer-path-pattern>tests/%02d.a</answer-path-pattern>" tests "</testset></judging>"         \
    "<files><resources><file path='files/testlib.h'/><file path='files/olymp.sty'/></resources>"   \
    "</files><assets><checker type='testlib'><source path='files/check.cpp' type='cpp.g++17'/>"    \
    "</checker>" assets "</assets></problem>"
#define THREE_TESTS "<tests><test sample='true'/><test/><test/></tests>"
#define OTHER "<source path='files/other.cpp'/>"

static const struct {
    const char *files;
    const char *cases;
    const char *groups;
} layouts[] = {
    {PACKAGE("input-file=''", THREE_TESTS, ""), "01|02|03", " pass-fail 100 stop"},
    {PACKAGE("", "<test-count>2</test-count>", ""), "01|02", " pass-fail 100 stop"},
    {PACKAGE("", "<tests><test points='0.0'/><test points='2.5'/></tests>", ""), "01|02:2.5",
     " sum 2.5"},
    {PACKAGE(
         "",
         "<tests><test group='b' points='5'/><test group='a'/><test group='b' points='6'/></tests>"
         "<groups><group name='a' points='30' points-policy='complete-group'/>"
         "<group name='b' points-policy='each-test'><dependencies><dependency group='a'/>"
         "</dependencies></group></groups>",
         ""),
     "a/02|b/01:5|b/03:6", " sum 41|a pass-fail 30 stop|b sum 11 after a"},
};

START_TEST(reads_tests_groups_and_points)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, layouts[_i].files, PURPOSE_JUDGING, &error));
    assert_cases(package.problem, layouts[_i].cases);
    assert_groups(package.problem, layouts[_i].groups);
}

START_TEST(reads_limits_and_programs)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, PACKAGE("", THREE_TESTS, "<interactor>" OTHER "</interactor>"),
                   PURPOSE_JUDGING, &error));
    const struct problem *problem = package.problem;
    ck_assert_str_eq(problem->title, "A & B");
    ck_assert(problem->limits.cpu_ns == 1500 * NS_PER_MS &&
              problem->limits.memory_bytes == 64 * MIB);
    ck_assert(problem->protocol == PROTOCOL_TESTLIB && problem->interactive);
    ck_assert(problem->cases.items->sample && problem->cases.items->loose_text);
    assert_files(&problem->output_validator, "check.cpp testlib.h");
    assert_files(&problem->interactor, "other.cpp testlib.h");
}

START_TEST(reads_validators_and_solutions)
{
    AUTO(package) package = {0};
    const struct materials *materials = &package.materials;
    ASSERT_OK(
        load(&package,
             PACKAGE("", "<tests><test group='g'/></tests>",
                     "<validators><validator>" OTHER "<testset><tests><test verdict='invalid'/>"
                     "</tests><input-path-pattern>tests/0%d</input-path-pattern></testset>"
                     "</validator></validators><solutions><solution tag='do-not-run'>" OTHER
                     "</solution><solution tag='time-limit-exceeded'>" OTHER
                     "</solution><solution tag='main'>" OTHER "</solution></solutions>"),
             PURPOSE_FULL, &error));
    assert_list(&package.faults, "");
    ck_assert_int_eq(materials->input_validators.items->kind, VALIDATOR_TESTLIB);
    assert_list(materials->checks.items[0].input_args.items, "--testset|tests|--group|g");
    ck_assert_int_eq(materials->checks.items[1].input, VALIDITY_INVALID);
    ck_assert_uint_eq(materials->examples.count, 2);
    ck_assert(materials->examples.items->expectations.rules.items->required == ONLY_TLE);
    assert_files(&materials->generation.reference, "other.cpp");
}

static const struct refusal refusals[] = {
    {"problem.xml=<problem>\n</problme>", "p/problem.xml:2: not valid XML"},
    {"problem.xml=<!DOCTYPE a [<!ENTITY b 'c'>]><a/>", "a DOCTYPE is not allowed"},
    {"problem.xml=<problem/>", "there is no testset"},
    {PACKAGE("input-file='../a'", THREE_TESTS, ""), "xml:2: the input file needs a plain name"},
    {PACKAGE("run-count='2'", THREE_TESTS, ""), "run-count=\"2\" is not supported"},
    {PACKAGE("", "<test-count>4</test-count>", ""), "p/tests/04: missing; only a full package"},
    {PACKAGE("", "<test-count>2</test-count>" THREE_TESTS, ""), "differs from the 3 tests"},
    {PACKAGE("",
             "<tests><test group='a'/></tests><groups><group name='a'><dependencies>"
             "<dependency group='a'/></dependencies></group></groups>",
             ""),
     "go round in a circle"},
};

START_TEST(refuses_what_it_cannot_judge_rightly)
{
    assert_refused(&refusals[_i]);
}

START_TEST(caps_the_depth_of_the_xml)
{
    AUTO(buffer) files = {0};
    buffer_append_text(&files, "problem.xml=");
    for (int i = 0; i < 64; i++)
        buffer_append_text(&files, "<a>");
    buffer_append_text(&files, "<a/>");
    assert_refused(&(struct refusal){files.data, "nested more than 64 deep"});
}

START_TEST(reads_that_points_are_percentages)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package,
                   PACKAGE("treat-points-from-checker-as-percent='true'", THREE_TESTS, ""),
                   PURPOSE_JUDGING, &error));
    ck_assert(package.problem->points_are_percent);
}

START_TEST(takes_the_calls_of_its_generators_for_stress)
{
    AUTO(package) package = {0};
    AUTO_FREE char *files = text_replaced(
        PACKAGE("", "<tests><test/><test cmd='other 5 \"a b\"'/><test cmd='lost 1'/></tests>", ""),
        "</files>", "<executables><executable>" OTHER "</executable></executables></files>");
    ASSERT_OK(load(&package, files, PURPOSE_FULL, &error));
    const struct generation *generation = &package.materials.generation;
    ck_assert(generation->calls.count == 1 && generation->cases.count == 0);
    ck_assert_str_eq(generation->calls.items->name, "02");
    assert_list(&generation->calls.items->args, "5|a b");
    assert_files(&generation->generators.items->program, "other.cpp testlib.h");
}

START_TEST(reads_the_named_files)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, PACKAGE("input-file='a.in' output-file='stdout'", THREE_TESTS, ""),
                   PURPOSE_JUDGING, &error));
    ck_assert_str_eq(package.problem->named_files.input, "a.in");
    ck_assert_ptr_null(package.problem->named_files.output);
}

SUITE("package/polygon")
{
    ADD_TEST(reads_the_named_files);
    ADD_TEST(takes_the_calls_of_its_generators_for_stress);
    ADD_TEST(reads_that_points_are_percentages);
    ADD_TABLE_TEST(reads_tests_groups_and_points, layouts);
    ADD_TEST(reads_limits_and_programs);
    ADD_TEST(reads_validators_and_solutions);
    ADD_TABLE_TEST(refuses_what_it_cannot_judge_rightly, refusals);
    ADD_TEST(caps_the_depth_of_the_xml);
}
