/* What is escaped in a name, and what more in a program's data. */
#include <string.h>

#include "codec/escape.h"
#include "codec/folding.h"
#include "tests/harness.h"

#define SAME NULL

static const struct {
    const char *written;
    const char *as_name;
    const char *as_data;
} texts[] = {
    {"José O'Neil \\ 李", SAME, SAME},
    {"山田\u3000太郎", SAME, "山田\\u{3000}太郎"},
    {"Ann\u00a0Lee", SAME, "Ann\\u{a0}Lee"},
    {"علی\u200cرضا", SAME, "علی\\u{200c}رضا"},
    {"ශ්\u200dරී", SAME, "ශ්\\u{200d}රී"},
    {"អ៊ុក\u200bសុខ", SAME, "អ៊ុក\\u{200b}សុខ"},
    {"\u200fדנה\u200e", SAME, "\\u{200f}דנה\\u{200e}"},
    {"葛\U000e0100城", SAME, "葛\\u{e0100}城"},
    {"❤\ufe0f\u200d🔥", SAME, "❤\\u{fe0f}\\u{200d}🔥"},
    {"\ue000\U00031350", SAME, "\\u{e000}\U00031350"},
    {"An\u200cn", "An\\u{200c}n", "An\\u{200c}n"},
    {"Ann\u3164", "Ann\\u{3164}", "Ann\\u{3164}"},
    {"\u200f=1", "\\u{200f}=1", "\\u{200f}=1"},
    {"李\u200b\u200b\u200b明", "李\u200b\\u{200b}\u200b明", "李\\u{200b}\\u{200b}\\u{200b}明"},
    {"דנה\u202eלי\u202c", "דנה\\u{202e}לי\\u{202c}", "דנה\\u{202e}לי\\u{202c}"},
    {"李\u2067明\u2069", "李\\u{2067}明\\u{2069}", "李\\u{2067}明\\u{2069}"},
    {"李\u2028明\xc2\x85", "李\\u{2028}明\\u{85}", "李\\u{2028}明\\u{85}"},
    {"李\x1b[2J\t\n", "李\\x1b[2J\\t\\n", "李\\x1b[2J\\t\\n"},
    {"\U0002ffff", "\\u{2ffff}", "\\u{2ffff}"},
};

START_TEST(escapes_names_less_than_data)
{
    const char *written = texts[_i].written;
    AUTO_FREE char *name = escaped_line(written);
    AUTO_FREE char *twice = escaped_line(name);
    AUTO(buffer) data = {0};
    escape_data_line(&data, written, strlen(written));
    AUTO_FREE char *back = unescaped(data.data);
    ck_assert_str_eq(name, texts[_i].as_name ? texts[_i].as_name : written);
    ck_assert_str_eq(twice, name);
    ck_assert_str_eq(data.data, texts[_i].as_data ? texts[_i].as_data : written);
    ck_assert_str_eq(back, written);
}

static const char *const no_escapes[] = {"\\",       "\\u{",      "\\u{}",       "\\u{0}",
                                         "\\u{3000", "\\u{d800}", "\\u{110000}", "\\u{1234567}",
                                         "\\x1",     "\\x00",     "CAMPUS\\ann"};

START_TEST(leaves_what_is_no_escape)
{
    AUTO_FREE char *back = unescaped(no_escapes[_i]);
    ck_assert_str_eq(back, no_escapes[_i]);
}

START_TEST(keeps_a_half_space_in_a_file_name)
{
    AUTO_FREE char *stem = folded_words("علی\u200cرضا An\u200cn", 80);
    ck_assert_str_eq(stem, "علی\u200cرضا_An_n");
}

SUITE("codec/escape")
{
    ADD_TABLE_TEST(escapes_names_less_than_data, texts);
    ADD_TABLE_TEST(leaves_what_is_no_escape, no_escapes);
    ADD_TEST(keeps_a_half_space_in_a_file_name);
}
