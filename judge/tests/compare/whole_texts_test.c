/* The ways to match other than by tokens. */
#include "compare/whole_texts.h"

#include "tests/compare/support.h"

#define CASED "case_sensitive"
#define ROUGH "float_tolerance 0.01"

static const struct {
    enum match_mode match;
    bool accepted;
    const char *args;
    const char *answer;
    const char *output;
} matches[] = {
    {MATCH_LINES, true, CASED, " *\n* *\n", " * \t\r\n* *\n\n \n"},
    {MATCH_LINES, true, CASED, "a\n", "a"},
    {MATCH_LINES, true, CASED, "", "\n"},
    {MATCH_LINES, true, ROUGH, "X = 1.0\n", "x = 1.001\n"},
    {MATCH_LINES, false, CASED, " *\n", "*\n"},
    {MATCH_LINES, false, CASED, "a\nb\n", "a\n\nb\n"},
    {MATCH_LINES, false, CASED, "a\n", "\na\n"},
    {MATCH_LINES, false, ROUGH, "1 2\n", "1  2\n"},

    {MATCH_EXACT, true, CASED, "a\r\nb\n", "a\nb\r\n"},
    {MATCH_EXACT, true, "", "A\n", "a\n"},
    {MATCH_EXACT, false, CASED, "a\n", "a"},
    {MATCH_EXACT, false, CASED, "a\n", "a\r"},
    {MATCH_EXACT, false, CASED, "a\n", "a \n"},
    {MATCH_EXACT, false, ROUGH, "1.0\n", "1.00\n"},

    {MATCH_CONTAINS, true, CASED, "sum\n\n5 \r\n", "The sum is 5."},
    {MATCH_CONTAINS, true, "", "SUM\n", "sum"},
    {MATCH_CONTAINS, true, CASED, "a\na\n", "aa"},
    {MATCH_CONTAINS, false, CASED, "a\na\n", "a"},
    {MATCH_CONTAINS, false, CASED, "5\nsum\n", "sum 5"},
    {MATCH_CONTAINS, false, CASED, "a b\n", "a\nb"},

    {MATCH_REGEX, true, CASED, "^b$\n", "a\nb\nc"},
    {MATCH_REGEX, true, CASED, "^b$", "a\r\nb\r\n"},
    {MATCH_REGEX, true, "", "^é.$", "Éü\n"},
    {MATCH_REGEX, true, CASED, "sum", "\xff sum"},
    {MATCH_REGEX, false, CASED, "a.b", "a\nb"},
    {MATCH_REGEX, false, CASED, "Sum", "sum"},

    {MATCH_NUMBERS, true, "", "5 -3", "The sum is 5, and the difference is -3."},
    {MATCH_NUMBERS, true, "", "0.5 100", "x=.50;y=1e2"},
    {MATCH_NUMBERS, true, "", "5", "num1 is 5"},
    {MATCH_NUMBERS, true, "", "5", "the sum is5"},
    {MATCH_NUMBERS, true, "", "3 4", "3-4"},
    {MATCH_NUMBERS, true, "", "1 0", "1,000"},
    {MATCH_NUMBERS, true, ROUGH, "3.14", "pi is 3.1416"},
    {MATCH_NUMBERS, false, "", "3.14", "3.1416"},
    {MATCH_NUMBERS, false, "", "5", "-5"},
    {MATCH_NUMBERS, false, "", "5", "5 5"},
    {MATCH_NUMBERS, false, "", "9007199254740993", "9007199254740992"},
};

START_TEST(accepts_just_what_matches)
{
    struct compare_options options = parse_options(matches[_i].args);
    options.match = matches[_i].match;
    AUTO(buffer) answer = {0};
    AUTO(buffer) output = {0};
    buffer_append_text(&answer, matches[_i].answer);
    buffer_append_text(&output, matches[_i].output);
    AUTO(comparison) comparison = {0};
    ASSERT_OK(match_whole_texts(&options, &answer, &output, &comparison, &error));
    ck_assert_int_eq(comparison.accepted, matches[_i].accepted);
    ck_assert_int_eq(comparison.message == NULL, matches[_i].accepted);
}

SUITE("compare/whole_texts")
{
    ADD_TABLE_TEST(accepts_just_what_matches, matches);
}
