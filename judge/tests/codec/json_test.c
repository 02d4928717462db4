/* Writing and reading JSON. */
#include <math.h>
#include <string.h>

#include "codec/json.h"
#include "tests/harness.h"

START_TEST(writes_in_the_order_of_the_calls)
{
    AUTO(json_writer) writer = {0};
    json_begin_object(&writer, NULL);
    json_put_text(&writer, "z", "[");
    json_begin_array(&writer, "list");
    json_begin_object(&writer, NULL);
    json_end(&writer);
    json_put_integer(&writer, NULL, INT64_MIN);
    json_put_text(&writer, NULL, NULL);
    json_end(&writer);
    json_put_texts(&writer, "none", &(struct strlist){0});
    json_put_bool(&writer, "a\"", true);
    json_put_bytes(&writer, "bytes", "a\0b", 3);
    json_put_bytes(&writer, "empty", NULL, 0);
    json_end(&writer);
    ck_assert_str_eq(writer.text.data,
                     "{\"z\":\"[\",\"list\":[{},-9223372036854775808,null],\"none\":[],"
                     "\"a\\\"\":true,\"bytes\":\"a\\u0000b\",\"empty\":\"\"}");
}
END_TEST

static const struct {
    double number;
    const char *json;
} numbers[] = {
    {0.6, "0.6"},
    {100, "100"},
    {0.1 + 0.2, "0.3"},
    {-0.0, "0"},
    {INFINITY, "null"},
    {NAN, "null"},
    {-1e-7, "-1e-07"},
    {123456789012, "123456789012"},
    {1e300, "1e+300"},
    {-2.5, "-2.5"},
    {100.0 / 3, "33.3333333333333"},
};

START_TEST(writes_numbers_without_noise)
{
    AUTO(json_writer) writer = {0};
    json_put_number(&writer, NULL, numbers[_i].number);
    ck_assert_str_eq(writer.text.data, numbers[_i].json);
}
END_TEST

static const struct {
    const char *text;
    const char *json;
} texts[] = {
    {"a\"b\\c\n", "\"a\\\"b\\\\c\\n\""},
    {"Åsa 漢", "\"Åsa 漢\""},
    {"\x1b[2J", "\"\\u001B[2J\""},
    {"\xc2\x9b", "\"\\u009B\""},                   /* a control that some terminals obey */
    {"caf\xe9", "\"caf\\\\xe9\""},                 /* Latin-1 */
    {"\xe6\xbc", "\"\\\\xe6\\\\xbc\""},            /* half a character */
    {"\xed\xa0\x80", "\"\\\\xed\\\\xa0\\\\x80\""}, /* a surrogate */
};

START_TEST(writes_any_bytes_as_a_string)
{
    AUTO(json_writer) writer = {0};
    json_put_text(&writer, NULL, texts[_i].text);
    ck_assert_str_eq(writer.text.data, texts[_i].json);
}
END_TEST

START_TEST(reads_a_tree)
{
    const char *text = "{\"a\": [1, \"x\", true, null], \"big\": 100000000000000000000}";
    AUTO(json_tree) tree = {0};
    ASSERT_OK(json_tree_init(&tree, text, strlen(text), &error));
    const struct json *list = json_member(tree.root, "a");
    ck_assert_uint_eq(json_count(list), 4);
    ck_assert_double_eq(json_as_number(json_item(list, 0)), 1);
    ck_assert_str_eq(json_as_text(json_item(list, 1)), "x");
    ck_assert(json_as_bool(json_item(list, 2)));
    ck_assert_int_eq(json_kind_of(json_item(list, 3)), JSON_KIND_NULL);
    ck_assert_double_eq(json_as_number(json_member(tree.root, "big")), 1e20);
    ck_assert_ptr_null(json_member(json_member(tree.root, "absent"), "deeper"));
    ck_assert_double_nan(json_as_number(list));
}
END_TEST

static const char *const malformed[] = {"", "{", "{} {}", "{\"a\":1,\"a\":2}", "\"\xff\"", "NaN"};

START_TEST(refuses_what_is_not_one_value)
{
    AUTO(json_tree) tree = {0};
    ASSERT_FAILS(json_tree_init(&tree, malformed[_i], strlen(malformed[_i]), &error), ERROR_INPUT,
                 "not JSON at column");
}
END_TEST

SUITE("codec/json")
{
    ADD_TEST(writes_in_the_order_of_the_calls);
    ADD_TABLE_TEST(writes_numbers_without_noise, numbers);
    ADD_TABLE_TEST(writes_any_bytes_as_a_string, texts);
    ADD_TEST(reads_a_tree);
    ADD_TABLE_TEST(refuses_what_is_not_one_value, malformed);
}
