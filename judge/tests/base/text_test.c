/* Strings, lists of strings and paths. */
#include "base/buffer.h"
#include "base/path.h"
#include "base/strlist.h"
#include "base/text.h"
#include "tests/harness.h"

static const struct {
    const char *earlier;
    const char *later;
} orders[] = {
    {"2", "10"},       {"case2.in", "case10.in"},
    {"a", "a1"},       {"a01", "a1"},
    {"a1b9", "a1b10"}, {"99999999999999999999", "100000000000000000000"},
    {"009", "10"},     {"", "0"},
};

START_TEST(orders_naturally)
{
    ck_assert_int_lt(text_compare_natural(orders[_i].earlier, orders[_i].later), 0);
    ck_assert_int_gt(text_compare_natural(orders[_i].later, orders[_i].earlier), 0);
    ck_assert_int_eq(text_compare_natural(orders[_i].later, orders[_i].later), 0);
}
END_TEST

static const char *const not_numbers[] = {"",    " 1",  "1 ", "0x10", "inf",
                                          "nan", "1,5", "-",  "1e999"};

START_TEST(refuses_what_is_no_number)
{
    double number;
    int64_t integer;
    ck_assert(!text_to_double(not_numbers[_i], &number));
    ck_assert(!text_to_integer(not_numbers[_i], &integer));
}
END_TEST

START_TEST(reads_numbers)
{
    double number;
    int64_t integer;
    ck_assert(text_to_double("-2.5e1", &number));
    ck_assert_double_eq(number, -25);
    ck_assert(text_to_integer("-42", &integer));
    ck_assert_int_eq(integer, -42);
    ck_assert(!text_to_integer("9223372036854775808", &integer));
}
END_TEST

static const struct {
    const char *word;
    const char *nearest;
} misspellings[] = {{"sortcard", "sortcards"},
                    {"rnu", "run"},
                    {"VERIFY", "verify"},
                    {"x", NULL},
                    {"unrelated", NULL}};

START_TEST(suggests_only_what_is_near)
{
    AUTO(strlist) words = {0};
    strlist_split(&words, " run sortcards  verify ", " ");
    ck_assert_uint_eq(words.count, 3);
    ck_assert_pstr_eq(strlist_nearest(&words, misspellings[_i].word), misspellings[_i].nearest);
}
END_TEST

static const struct {
    const char *path, *parent, *stem, *extension;
} paths[] = {
    {"a/b.tar.gz", "a", "b.tar", ".gz"},
    {"/x", "/", "x", ""},
    {".hidden", ".", ".hidden", ""},
    {"a.d/b", "a.d", "b", ""},
};

START_TEST(splits_paths)
{
    AUTO_FREE char *parent = path_parent(paths[_i].path);
    AUTO_FREE char *stem = path_stem(paths[_i].path);
    ck_assert_str_eq(parent, paths[_i].parent);
    ck_assert_str_eq(stem, paths[_i].stem);
    ck_assert_str_eq(path_extension(paths[_i].path), paths[_i].extension);
}
END_TEST

START_TEST(knows_what_is_within_a_folder)
{
    ck_assert(path_within("/usr/lib", "/usr"));
    ck_assert(path_within("/usr", "/usr"));
    ck_assert(path_within("/usr", "/"));
    ck_assert(!path_within("/usr/libexec", "/usr/lib"));
}
END_TEST

START_TEST(replaces_past_a_nul)
{
    AUTO(buffer) text = {0};
    buffer_append(&text, "aab\0ab", 6);
    buffer_replace(&text, "ab", "abab");
    ck_assert_uint_eq(text.length, 10);
    ck_assert_mem_eq(text.data, "aabab\0abab", 10);
}
END_TEST

START_TEST(cuts_between_characters)
{
    static const size_t starts[] = {0, 1, 1, 3, 3, 3, 3, 7};
    for (size_t offset = 0; offset < COUNT_OF(starts); offset++)
        ck_assert_uint_eq(text_character_start("a\xc3\xa9\xf0\x9f\x82\xa1", offset),
                          starts[offset]);
}
END_TEST

SUITE("base/text")
{
    ADD_TABLE_TEST(orders_naturally, orders);
    ADD_TABLE_TEST(refuses_what_is_no_number, not_numbers);
    ADD_TEST(reads_numbers);
    ADD_TEST(replaces_past_a_nul);
    ADD_TEST(cuts_between_characters);
    ADD_TABLE_TEST(suggests_only_what_is_near, misspellings);
    ADD_TABLE_TEST(splits_paths, paths);
    ADD_TEST(knows_what_is_within_a_folder);
}
