/* The first wrong byte of an output, and the words for it. */
#include "diagnose/wrong_output.h"

#include "tests/harness.h"

static const struct {
    bool strict;
    const char *answer;
    const char *output;
    int64_t byte;
    const char *words;
} outputs[] = {
    {false, "1 2\n", "1\n\n 3\n", 4, "printed \"3\" where \"2\" was expected"},
    {false, "a 1234\n", "a 1294\n", 4, "printed \"1294\" where \"1234\" was expected"},
    {false, "123\n", "12\n", 1, "printed \"12\" where \"123\" was expected"},
    {false, "1\n", "1\n2\n", 2, "printed \"2\" where the output should end"},
    {false, "1 2\n", "1\n", 1, "nothing was printed after this, but \"2\" should follow"},
    {false, "1\n", "", -1, "nothing was printed after this, but \"1\" should follow"},
    {false, "a\n", "\x1b\n", 0, "printed \"\\x1b\" where \"a\" was expected"},
    {true, "1\n", "1 \n", 1, "printed a space where a newline was expected"},
    {true, "1\n", "1", 0, "nothing was printed after this, but a newline should follow"},
};

START_TEST(finds_the_byte_and_says_what_was_expected)
{
    const struct compare_options options = {.space_change_sensitive = outputs[_i].strict,
                                            .absolute_tolerance = -1,
                                            .relative_tolerance = -1};
    AUTO(buffer) answer = {0};
    AUTO(buffer) output = {0};
    buffer_append_text(&answer, outputs[_i].answer);
    buffer_append_text(&output, outputs[_i].output);
    AUTO(comparison) comparison = {0};
    compare_tokens(&options, &answer, &output, &comparison);
    AUTO(wrong_output) wrong;
    wrong_output_init(&wrong, &comparison, &output);
    ck_assert_int_eq(wrong.byte, outputs[_i].byte);
    ck_assert_pstr_eq(wrong.words, outputs[_i].words);
    ck_assert(wrong_output_recurs(&wrong, &output, &output));
    ck_assert(!wrong_output_recurs(&wrong, &output, &answer));
}
END_TEST

SUITE("diagnose/wrong_output")
{
    ADD_TABLE_TEST(finds_the_byte_and_says_what_was_expected, outputs);
}
