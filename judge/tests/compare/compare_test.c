/* The default validator's verdicts, messages and excerpts. */
#include <fcntl.h>

#include "compare/window.h"
#include "tests/compare/support.h"

#define SPACING "space_change_sensitive"
#define BOM "\xef\xbb\xbf"
#define TEN_AS "aaaaaaaaaa"
#define SIXTY_AS TEN_AS TEN_AS TEN_AS TEN_AS TEN_AS TEN_AS
#define TWENTY_NUMBERS "10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 "

static struct comparison compare_texts(const char *args, const char *answer, const char *output)
{
    struct compare_options options = parse_options(args);
    AUTO(buffer) expected = {0};
    AUTO(buffer) actual = {0};
    buffer_append_text(&expected, answer);
    buffer_append_text(&actual, output);
    return compare_buffers(&options, &expected, &actual, NULL);
}

static void repeat(struct buffer *buffer, const char *text, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_append_text(buffer, text);
}

static const struct {
    const char *args;
    const char *answer;
    const char *output;
    const char *message; /* null if it is accepted */
} comparisons[] = {
    {"", "", "", NULL},
    {"", "", " \n\t", NULL},
    {"", "1 2\n3\n", "1 2\r\n3\r\n", NULL},
    {"", "1 2\n3\n", "\v1\t2\f 3", NULL},
    {"", "Yes", "yES\n", NULL},
    {"", "@", "`", "line 1: expected \"@\", got \"`\""},
    {"", "[", "{", "line 1: expected \"[\", got \"{\""},
    {"", "é", "É", "line 1: expected \"é\", got \"É\""},
    {"case_sensitive", "Yes", "yes", "line 1: expected \"Yes\", got \"yes\""},
    {"", "1.0", "1", "line 1: expected \"1.0\", got \"1\""},
    {"", "12", "1 2", "line 1: expected \"12\", got \"1 2\""},
    {"", "a\nb\n2 D 1\n", "a\r\nb\r\n2 C 1\r\n", "line 3: expected \"2 D 1\", got \"2 C 1\""},
    {"", "1\n", BOM "1\n", "line 1: expected \"1\", got \"\\u{feff}1\""},
    {"", "1\n", "\x1b[2J\xff\n", "line 1: expected \"1\", got \"\\x1b[2J\\xff\""},
    {"", "1 2 3\n4\n", "1 2\n4\n", "line 2: expected \"3\" (line 1 of the answer), got \"4\""},
    {"", "1 1\n1 2\n", "1\n1 2\n", "line 2, column 3: expected \"1\", got \"2\""},
    {"", TWENTY_NUMBERS "7 " TWENTY_NUMBERS, TWENTY_NUMBERS "8 " TWENTY_NUMBERS,
     "line 1, column 61: expected \"... 25 26 27 28 29 7 10 11 12 13 14 ...\", "
     "got \"... 25 26 27 28 29 8 10 11 12 13 14 ...\""},
    {"", SIXTY_AS "b", SIXTY_AS "c",
     "line 1, column 61: expected \"...aaaaaaaaaaaaaaaab\", got \"...aaaaaaaaaaaaaaaac\""},

    {"", "1 2\n", "", "no output: expected \"1 2\""},
    {"", "1 2\n", "\n", "no output but whitespace: expected \"1 2\""},
    {"", "1\n2\n3 4\n", "1\n2", "line 3: output ended early: expected \"3 4\""},
    {"", "1 2 3\n", "1 2\n", "line 1: output ended early: expected \"1 2 3\", got \"1 2\""},
    {"", "1 2 3\n", "1\n2\n", "line 1: output ended early: expected \"3\""},
    {"", "1\n", "1\nbye now\n", "line 2: extra output: \"bye now\""},
    {"", "1\n", "1 2\n", "line 1: extra output: expected \"1\", got \"1 2\""},
    {"", "1\n2\n", "1 2 3\n", "line 1, column 5: extra output: \"3\""},
    {"", "", "1\n", "line 1: extra output: \"1\""},

    {SPACING, "a  b\n", "A  B\n", NULL},
    {SPACING, "1\n", "1\r\n", "line 1, column 2: expected a newline, got a carriage return"},
    {SPACING, "1 2\n", "1\t2\n", "line 1, column 2: expected a space, got a tab"},
    {SPACING, "1\n", "1", "line 1, column 2: expected a newline, got the end of the output"},
    {SPACING, "1\n", "1\n\n", "line 2: expected the end of the output, got a newline"},
    {SPACING, "1 2\n", "1  2\n", "line 1, column 3: expected \"2\", got a space"},
    {SPACING, "\f1", "1", "line 1: expected a form feed, got \"1\""},
    {SPACING " float_tolerance 0.1", "1 2\n", "1.0 2.05\n", NULL},
    {SPACING " float_tolerance 0.1", "1 2", "1.0\v2",
     "line 1, column 4: expected a space, got a vertical tab"},

    {"float_tolerance 0", "0.0314 5. .5 -0 1e2", "3.14000000e-2 5 +0.5 0 100.", NULL},
    {"float_tolerance 0", "1.50", "1.5", NULL},
    {"float_tolerance 0", "1.5", "1.50", NULL},
    {"float_tolerance 0", "1.5", "1.50 2",
     "line 1: extra output: expected \"1.5\", got \"1.50 2\""},
    {"float_tolerance 0.5", "0 100", "0.5 150", NULL},
    {"float_relative_tolerance 0.5", "-100", "-50", NULL},
    {"float_relative_tolerance 0.5", "50", "100",
     "line 1: expected \"50\", got \"100\" (relative error 1 > 0.5)"},
    {"float_absolute_tolerance 1e-6", "x 1.5", "x 1.6",
     "line 1, column 3: expected \"1.5\", got \"1.6\" (absolute error 0.1 > 1e-06)"},
    {"float_tolerance 0.1", "2", "2.20001",
     "line 1: expected \"2\", got \"2.20001\" (absolute error 0.2 > 0.1, relative error 0.100005 > "
     "0.1)"},
    {"float_relative_tolerance 1", "0", "1e-300",
     "line 1: expected \"0\", got \"1e-300\" (a relative tolerance allows no error at zero)"},
    {"float_tolerance 9", "1.5", "nan",
     "line 1: expected \"1.5\", got \"nan\", which is not a finite decimal number"},
    {"float_tolerance 9", "16", "0x10",
     "line 1: expected \"16\", got \"0x10\", which is not a finite decimal number"},
    {"float_tolerance 9", "1e308", "1e309",
     "line 1: expected \"1e308\", got \"1e309\", which is not a finite decimal number"},
    {"float_tolerance 9", "nan inf", "NaN INF", NULL},
    {"float_tolerance 9", "inf", "infinity", "line 1: expected \"inf\", got \"infinity\""},
    {"float_tolerance 9 case_sensitive", "1e5", "1E5", NULL},
    {"float_tolerance 9", "x1", "x2", "line 1: expected \"x1\", got \"x2\""},
};

START_TEST(gives_the_verdict_and_the_message)
{
    AUTO(comparison) comparison =
        compare_texts(comparisons[_i].args, comparisons[_i].answer, comparisons[_i].output);
    ck_assert_pstr_eq(comparison.message, comparisons[_i].message);
    ck_assert_int_eq(comparison.accepted, !comparisons[_i].message);
}

static const struct {
    const char *args;
    const char *message;
} refusals[] = {
    {"case_sensitiv", "no argument \"case_sensitiv\"; did you mean case_sensitive?"},
    {"7", "no argument \"7\""},
    {"float_tolerance", "float_tolerance needs a number"},
    {"float_tolerance -1", "not \"-1\""},
    {"float_tolerance nan", "not \"nan\""},
    {"float_tolerance 0 float_tolerance 0", "already set"},
    {"float_tolerance 1 float_relative_tolerance 1", "already set"},
    {"float_absolute_tolerance 1 float_tolerance 1", "already set"},
};

START_TEST(refuses_bad_arguments)
{
    AUTO(strlist) args = {0};
    strlist_split(&args, refusals[_i].args, " ");
    struct compare_options options;
    ASSERT_FAILS(compare_options_parse(&options, &args, &error), ERROR_INPUT, refusals[_i].message);
}

START_TEST(marks_the_token_in_its_line)
{
    AUTO(comparison) comparison = compare_texts("", "1\n2 345 6\n7\n", "1\n\n2 346");
    const struct excerpt *expected = &comparison.difference.expected;
    const struct excerpt *actual = &comparison.difference.actual;
    ck_assert_str_eq(expected->text.data, "2 345 6\n");
    ck_assert(expected->line == 2 && expected->highlight == 2 && expected->highlight_length == 3);
    ck_assert_str_eq(actual->text.data, "2 346");
    ck_assert(actual->line == 3 && actual->highlight == 2 && actual->highlight_length == 3);
    ck_assert(!actual->cut_before && !actual->cut_after && !actual->ended);
}

START_TEST(marks_the_end_of_the_output)
{
    AUTO(comparison) comparison = compare_texts("", "1\n2\n", "1\n");
    const struct excerpt *actual = &comparison.difference.actual;
    ck_assert(actual->ended && actual->line == 2 && actual->text.length == 0);
    ck_assert(!comparison.difference.expected.ended);
}

START_TEST(cuts_excerpts_between_characters)
{
    AUTO(buffer) answer = {0};
    AUTO(buffer) output = {0};
    AUTO(buffer) excerpt = {0};
    repeat(&answer, "€", 201);
    repeat(&output, "€", 100);
    repeat(&output, "₭", 1); /* it differs in its last byte only */
    repeat(&output, "€", 100);
    buffer_append(&excerpt, output.data + 3 * (100 - 33), 3 * (33 + 1 + 33));

    AUTO(comparison) comparison = compare_texts("", answer.data, output.data);
    const struct excerpt *actual = &comparison.difference.actual;
    ck_assert_str_eq(actual->text.data, excerpt.data);
    ck_assert(actual->highlight == 99 && actual->highlight_length == 3);
    ck_assert(actual->cut_before && actual->cut_after);
}

START_TEST(treats_nul_as_part_of_a_token)
{
    struct compare_options options = parse_options("float_tolerance 1");
    AUTO(buffer) answer = {0};
    AUTO(buffer) output = {0};
    buffer_append_text(&answer, "1");
    buffer_append(&output, "1\0", 2);
    AUTO(comparison) comparison = compare_buffers(&options, &answer, &output, NULL);
    harness_assert_contains(comparison.message, "got \"1\\x00\"");
}

START_TEST(follows_a_token_through_many_windows)
{
    AUTO(buffer) answer = {0};
    AUTO(buffer) output = {0};
    repeat(&answer, "\n", 300000);
    repeat(&answer, TEN_AS, 50000);
    repeat(&output, "AAAAAAAAAA", 50000);
    AUTO(comparison) same = compare_texts("", answer.data, output.data);
    ck_assert(same.accepted);

    buffer_append_char(&output, 'B');
    AUTO(comparison) longer = compare_texts("", answer.data, output.data);
    ck_assert_str_eq(longer.message, "line 1, column 500001: expected \"...aaaaaaaaaaaaaaaa\" "
                                     "(line 300001 of the answer), got \"...AAAAAAAAAAAAAAAAB\"");
}

START_TEST(limits_the_length_of_a_number)
{
    AUTO(buffer) output = {0};
    buffer_append_text(&output, "1.");
    repeat(&output, "0", NUMBER_MOST_BYTES - 2);
    AUTO(comparison) longest = compare_texts("float_tolerance 0", "1", output.data);
    ck_assert(longest.accepted);

    buffer_append_char(&output, '0');
    AUTO(comparison) too_long = compare_texts("float_tolerance 0", "1", output.data);
    harness_assert_contains(too_long.message, "too long for a number");
}

START_TEST(takes_no_descriptor_for_an_empty_answer)
{
    struct compare_options options = parse_options("");
    struct comparer *comparer = comparer_new(&options, -1);
    AUTO(comparison) comparison = {0};
    ASSERT_OK(comparer_feed(comparer, "\n", 1, &error));
    ASSERT_OK(comparer_finish(comparer, &comparison, &error));
    ck_assert(comparison.accepted);
    comparer_free(comparer);
}

START_TEST(fails_on_an_answer_that_cannot_be_read)
{
    struct compare_options options = parse_options("");
    AUTO_CLOSE int folder = open(".", O_RDONLY | O_CLOEXEC);
    struct comparer *comparer = comparer_new(&options, folder);
    AUTO(comparison) comparison = {0};
    ASSERT_FAILS(comparer_finish(comparer, &comparison, &error), ERROR_SYSTEM, "the answer");
    comparer_free(comparer);
}

SUITE("compare/compare")
{
    ADD_TABLE_TEST(gives_the_verdict_and_the_message, comparisons);
    ADD_TABLE_TEST(refuses_bad_arguments, refusals);
    ADD_TEST(marks_the_token_in_its_line);
    ADD_TEST(marks_the_end_of_the_output);
    ADD_TEST(cuts_excerpts_between_characters);
    ADD_TEST(treats_nul_as_part_of_a_token);
    ADD_TEST(follows_a_token_through_many_windows);
    ADD_TEST(limits_the_length_of_a_number);
    ADD_TEST(takes_no_descriptor_for_an_empty_answer);
    ADD_TEST(fails_on_an_answer_that_cannot_be_read);
}
