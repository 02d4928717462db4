/* What a call returned against what a test expects. */
#include "compare/returned.h"

#include "tests/compare/support.h"

enum agreement {
    NEVER,
    IF_TYPES_ARE_DECLARED,
    ALWAYS,
};

static const struct {
    const char *expected;
    const char *actual;
    enum agreement agreement;
} values[] = {
    {"[2,4]", "[2, 4]", ALWAYS},
    {"[2, 4]", "[4, 2]", NEVER},
    {"[2]", "[2, 4]", NEVER},
    {"[2]", "2", NEVER},
    {"[2]", "(2,)", IF_TYPES_ARE_DECLARED},
    {"std::vector<int>{2, 4}", "[2, 4]", IF_TYPES_ARE_DECLARED},
    {"new int[][] {{1}, {}}", "[[1], []]", IF_TYPES_ARE_DECLARED},
    {"{2, 1}", "{1, 2}", ALWAYS},
    {"{1, 1}", "{1, 2}", NEVER},
    {"{'b': 1, 'a': 2}", "{'a': 2, 'b': 1}", ALWAYS},
    {"{'b': 2, 'a': 1}", "{'a': 2, 'b': 1}", NEVER},
    {"{{\"a\", 1}}", "{\"a\": 1}", IF_TYPES_ARE_DECLARED},
    {"Point(1, 2)", "Point(x=1, y=2)", ALWAYS},
    {"Point(y=1, x=2)", "Point(x=1, y=2)", NEVER},

    {"2", "2.0", ALWAYS},
    {"5L", "5", ALWAYS},
    {"0.3", "0.30000000000000004", ALWAYS},
    {"0.3", "0.3001", NEVER},
    {"10000000000000000001", "10000000000000000000", NEVER},
    {"nan", "NaN", ALWAYS},
    {"true", "True", ALWAYS},
    {"true", "1", IF_TYPES_ARE_DECLARED},
    {"False", "None", NEVER},
    {"NULL", "nullptr", ALWAYS},
    {"NULL", "\"NULL\"", NEVER},

    {"\"a'\"", "'a\\''", ALWAYS},
    {"'\\u00e9\\x41\\101'", "'éAA'", ALWAYS},
    {"Hello, world", "'Hello, world'", ALWAYS},
    {"hello", "'Hello'", NEVER},
    {"1", "'1'", IF_TYPES_ARE_DECLARED},
    {"'1'", "1", NEVER},
    {"[1]", "'[1]'", IF_TYPES_ARE_DECLARED},
    {"1)", "1)", ALWAYS},
    {"", "''", ALWAYS},
};

START_TEST(tells_equal_values_from_others)
{
    const struct compare_options options = parse_options("case_sensitive");
    ck_assert_int_eq(returned_matches(&options, true, values[_i].expected, values[_i].actual),
                     values[_i].agreement == ALWAYS);
    ck_assert_int_eq(returned_matches(&options, false, values[_i].expected, values[_i].actual),
                     values[_i].agreement != NEVER);
}

START_TEST(follows_the_options_into_a_list)
{
    const struct compare_options options = parse_options("float_tolerance 0.1");
    ck_assert(returned_matches(&options, true, "[('a', 1)]", "[('A', 1.05)]"));
    ck_assert(!returned_matches(&options, true, "[('a', 1)]", "[('A', 1.5)]"));
}

SUITE("compare/returned")
{
    ADD_TABLE_TEST(tells_equal_values_from_others, values);
    ADD_TEST(follows_the_options_into_a_list);
}
