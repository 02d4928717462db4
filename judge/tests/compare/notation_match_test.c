/* When a result in LeetCode's notation matches an example's, and what is said otherwise. */
#include "compare/notation_match.h"

#include "tests/harness.h"

enum {
    OUTER = 1,
    NESTED = 3,
};

static const struct {
    const char *answer;
    const char *output;
    unsigned unordered_levels;
    const char *message; /* null if they match */
} pairs[] = {
    {"[1,\"a\",null]\n", "[1, 'a', null]"},
    {"[[1,2],[3]]", "[[1],[2,3]]", 0, "at [0]: expected [1,2], got [1]"},
    {"[1,2]", "[1,2,3]", 0, "expected [1,2], got [1,2,3]"},
    {"\"a\"", "\"A\"", 0, "expected \"a\", got \"A\""},
    {"\"1\"", "1", 0, "expected \"1\", got 1"},
    {"true", "1", 0, "expected true, got 1"},
    {"[]", "null", 0, "expected [], got null"},
    {"1", "", 0, "the program ended before the function returned"},
    {"1.0", "nan", 0, "the result cannot be read"},
    {"0.33333", "0.333333333"},
    {"2.00000", "2"},
    {"2", "2.0000001"},
    {"1000000.00000", "1000001.0"},
    {"0.33333", "0.3334", 0, "expected 0.33333, got 0.3334"},
    {"1000000007", "1000000006.5", 0, "expected"},
    {"9007199254740993", "9007199254740992", 0, "expected"},
    {"[1,2]", "[2,1]", 0, "at [0]: expected 1, got 2; only the order differs"},
    {"[1,2,10]", "[10,2,1]", OUTER},
    {"[1,1,2]", "[1,2,2]", OUTER, "expected [1,1,2], got [1,2,2]"},
    {"[0.50000,1.00000]", "[1,0.500001]", OUTER},
    {"[[1,2],[2,1]]", "[[1,2],[1,2]]", OUTER, "expected"},
    {"[[1,2],[3]]", "[[3],[2,1]]", NESTED},
    {"2, a = [1,2,_]", "2, b = [1,2,9]"},
    {"2, a = [1,2,_]", "2, a = [2,1]", OUTER},
    {"2, a = [1,2,_]", "2, a = [1,9,2]", OUTER, "expected [1,2], got [1,9]"},
    {"2, a = [1,2,_]", "3, a = [1,2,2]", 0, "expected 2, got 3"},
    {"0, a = [_]", "0, a = null", 0, "got null"},
};

START_TEST(matches_values_and_not_their_spelling)
{
    const struct compare_options options = {.absolute_tolerance = -1,
                                            .relative_tolerance = -1,
                                            .unordered_levels = pairs[_i].unordered_levels};
    AUTO(buffer) answer = {0};
    AUTO(buffer) output = {0};
    AUTO(comparison) comparison = {0};
    buffer_append_text(&answer, pairs[_i].answer);
    buffer_append_text(&output, pairs[_i].output);
    ASSERT_OK(notation_match(&options, &answer, &output, &comparison, &error));
    ck_assert_msg(comparison.accepted == !pairs[_i].message, "%s", comparison.message);
    if (pairs[_i].message)
        harness_assert_contains(comparison.message, pairs[_i].message);
}

SUITE("compare/notation_match")
{
    ADD_TABLE_TEST(matches_values_and_not_their_spelling, pairs);
}
