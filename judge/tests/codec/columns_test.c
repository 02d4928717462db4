/* The widths of texts. */
#include "codec/columns.h"
#include "tests/harness.h"

static const struct {
    const char *text;
    size_t columns;
    size_t bytes_in_three;
} texts[] = {
    {"", 0, 0},
    {"abcd", 4, 3},
    {"漢字", 4, 3},
    {"a😀b", 4, 5},
    {"abe\u0301f", 4, 5},            /* the accent stays with its letter */
    {"\u1112\u1161\u11abxy", 4, 10}, /* one Korean syllable, as macOS stores it */
    {"\u0915\u093e", 2, 6},          /* a vowel sign that takes room */
};

START_TEST(measures_as_a_terminal_does)
{
    ck_assert_uint_eq(columns_of(texts[_i].text), texts[_i].columns);
    ck_assert_uint_eq(columns_fitting(texts[_i].text, 3), texts[_i].bytes_in_three);
}
END_TEST

SUITE("codec/columns")
{
    ADD_TABLE_TEST(measures_as_a_terminal_does, texts);
}
