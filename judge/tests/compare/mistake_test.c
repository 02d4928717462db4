/* The kinds of wrong answer, and outputs that only look like one of them. */
#include "compare/mistake.h"

#include "tests/compare/support.h"

#define SPACING "space_change_sensitive"
#define CASE "case_sensitive"
#define TOLERANCE "float_tolerance 1e-6"

static const struct {
    const char *args;
    const char *answer;
    const char *output;
    const char *part; /* of the sentence; null if the mistake has no kind */
} mistakes[] = {
    {"", "1\n", "2\n", NULL},
    {"", "1\n", "", "no output"},
    {"", "1\n", " \n", "no output but whitespace"},
    {SPACING, "\n", "", "only the spacing"},

    {SPACING, "1 2\n", "1  2\r\n", "strict about spaces"},
    {SPACING " " TOLERANCE, "1.0\n", "1", "strict about spaces"},
    {SPACING, "1 2\n", "1  3\n", NULL},
    {"", "1 2 3\n4\n", "1234", "is missing between"},
    {"", "2C1\n", "2 c 1\n", "splits"},
    {"", "11 1\n", "1 11\n", NULL},
    {"", "1 2\n", "123\n", NULL},

    {CASE, "Yes\nNo\n", "YES no", "letter case"},
    {CASE, "Yes\n", "NO\n", NULL},
    {CASE " " SPACING, "Yes\n", "yes \n", NULL},

    {"", "2.50\n", "2.5\n", "a right value"},
    {"", "1000000\n", "1e+06\n", "a right value"},
    {"", "0.00\n", "-0.00\n", "a right value"},
    {"", "0.33 a\n", "0.333333 a\n", "too many digits"},
    {"", "1234567\n", "1.23457e+06\n", "too few digits"},
    {TOLERANCE, "0.666666667 1\n", "0.67 1.0\n", "too few digits"},
    {TOLERANCE, "2.718281828\n", "2.71\n", "too few digits"},
    {TOLERANCE, "1.000000\n", "1.000100\n", "not close enough"},
    {TOLERANCE, "0.000000\n", "0.000020\n", "not close enough"},
    {"", "2.68\n", "2.67\n", "not close enough"},
    {TOLERANCE, "0.5\n", "0.54\n", NULL},
    {TOLERANCE, "0.4\n", "0\n", NULL},
    {TOLERANCE, "1.5\n", "nan\n", NULL},
    {TOLERANCE, "0.333333 7\n", "0.33 8\n", NULL},
    {"", "0.3\n", "0.4\n", NULL},
    {"", "0.0001\n", "0.0002\n", NULL},
    {"", "1.25\n", "-1.25\n", NULL},
    {"", "1000000\n", "1000001\n", NULL},
    {"", "100000.0\n", "100001.0\n", NULL},
    {"", "1000000000000000001\n", "1000000000000000000\n", NULL},

    {"", "1\n2\n3\n", "1\n2", "too few lines: it is right as far"},
    {"", "1\n2\n3\n", "1\n3\n", "too few lines: some are left out"},
    {"", "1\n2\n", "1\n2\n\n2\n", "too many lines: it goes on"},
    {"", "YES\n", "NO\nYES\n", "too many lines: the right ones"},
    {"", "", "0\n", "too many lines"},
    {"", "Case 1: 5\n", "Case 1: 5\nCase 2: 5\n", "too many lines"},
    {"", "1\n2\n3\n", "1 2 4\n", NULL},
    {"", "2\n1\n2\n", "-1\n", NULL},
    {"", "1 2 3\n", "1\n2\n4\n", NULL},

    {"", "a 1\nB 2\n", "b  2\r\nA 1", "another order"},
    {"", "11\n1\n", "1\n11\n", "another order"},
    {TOLERANCE, "1.5\n2.5\n", "2.50\n1.50\n", "another order"},
    {"", "1\n1\n2\n", "2\n2\n1\n", NULL},
    {"", "1 2\n3 4\n", "2 1\n4 3\n", NULL},
    {SPACING, "a\nb\n", "b \na\n", NULL},

    {"", "5\n", "Enter n: 5\n", "extra text"},
    {"", "YES\n5\n", "i = 0\nAnswer: YES\ndebug: 1 2\n5\n", "extra text"},
    {"", "5\n", "The sum is 5\n", "extra text"},
    {"", "5\n", "The sum is 6\n", NULL},
    {"", "5\n", "Enter n: 6\n", NULL},
    {"", "prime\n", "not prime\n", NULL},
    {"", "5\n", "5 6\n", NULL},
    {"", "1 2\n", "1 nan 2\n", NULL},
    {"", "Case 1: 5\n", "Case 2: 5\n", NULL},
};

START_TEST(names_the_kind)
{
    struct compare_options options = parse_options(mistakes[_i].args);
    AUTO(buffer) answer = {0};
    AUTO(buffer) output = {0};
    buffer_append_text(&answer, mistakes[_i].answer);
    buffer_append_text(&output, mistakes[_i].output);
    AUTO(comparison) comparison = compare_buffers(&options, &answer, &output, NULL);
    ck_assert(!comparison.accepted);

    AUTO_FREE char *sentence = mistake_describe(&options, &answer, &output);
    if (mistakes[_i].part)
        harness_assert_contains(sentence, mistakes[_i].part);
    else
        ck_assert_pstr_eq(sentence, NULL);
}

/* Reading the long line once for each short one would take hours. */
START_TEST(sets_a_long_line_against_many_short_ones)
{
    struct compare_options options = parse_options(TOLERANCE);
    AUTO(buffer) one = {0};
    AUTO(buffer) many = {0};
    for (int i = 0; i < 100000; i++) {
        buffer_append_text(&one, "1111111111");
        buffer_append_text(&many, "1\n");
    }
    ck_assert_ptr_null(mistake_describe(&options, &one, &many));
    ck_assert_ptr_null(mistake_describe(&options, &many, &one));
}

SUITE("compare/mistake")
{
    ADD_TABLE_TEST(names_the_kind, mistakes);
    ADD_TEST(sets_a_long_line_against_many_short_ones);
}
