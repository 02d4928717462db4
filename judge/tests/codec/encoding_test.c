#include "codec/encoding.h"

#include <fcntl.h>

#include "base/file.h"
#include "tests/harness.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct {
    const char *bytes;
    size_t length;
    const char *text;
    const char *quirks;
} saved[] = {
    {BYTES(""), "", ""},
    {BYTES("1 2\n"), "1 2\n", ""},
    {BYTES("a\rb\r"), "a\rb\r", ""},
    {BYTES("caf\xe9\n"), "caf\xe9\n", ""},
    {BYTES("1\r\n\r\n2\r\n"), "1\n\n2\n", "CRLF line ends"},
    {BYTES("\xef\xbb\xbf"), "", "a byte-order mark"},
    {BYTES("\xef\xbb\xbfx\r\n"), "x\n", "a byte-order mark and CRLF line ends"},
    {BYTES("\xff\xfe"), "", "UTF-16"},
    {BYTES("\xff\xfe\xe9\0\r\0\n\0"), "é\n", "UTF-16 and CRLF line ends"},
    {BYTES("\xfe\xff\xd8\x3c\xdc\xa1\0\n"), "🂡\n", "UTF-16"},
    {BYTES("7\0\n\0"), "7\n", "UTF-16"},
    {BYTES("\0x\0\n"), "x\n", "UTF-16"},
    {BYTES("a\0\t\0b\0\r\0\n\0"), "a\tb\n", "UTF-16 and CRLF line ends"},
};

START_TEST(reads_text_as_it_was_meant)
{
    AUTO(buffer) text = {0};
    unsigned quirks = 0;
    buffer_append(&text, saved[_i].bytes, saved[_i].length);
    ck_assert(!encoding_is_binary(&text));
    ASSERT_OK(encoding_normalize(&text, &quirks, &error));
    ck_assert_str_eq(buffer_text(&text), saved[_i].text);
    AUTO_FREE char *described = quirks_describe(quirks);
    ck_assert_str_eq(described, saved[_i].quirks);
}

static const struct {
    const char *bytes;
    size_t length;
    const char *cause;
} broken[] = {
    {BYTES("\xff\xfex"), "ends in the middle"},
    {BYTES("\xff\xfe\x3c\xd8"), "ends in the middle"},
    {BYTES("\xff\xfe\x3c\xd8x\0"), "not valid UTF-16"},
    {BYTES("\xff\xfe\0\0x\0\0\0"), "UTF-32"},
};

START_TEST(refuses_broken_text)
{
    AUTO(buffer) text = {0};
    unsigned quirks = 0;
    buffer_append(&text, broken[_i].bytes, broken[_i].length);
    ASSERT_FAILS(encoding_normalize(&text, &quirks, &error), ERROR_INPUT, broken[_i].cause);
}

static const struct {
    const char *bytes;
    size_t length;
} binaries[] = {
    {BYTES("\1\0\2\0\3\0")},
    {BYTES("d\0\0\0e\0\0\0f\0\0\0")},
    {BYTES("\xff\xd8\xff\xe0\0\x10JFIF\0\1\1\1\0H\0H\0\0")},
};

START_TEST(leaves_binary_data_alone)
{
    AUTO(buffer) data = {0};
    unsigned quirks = 0;
    buffer_append(&data, binaries[_i].bytes, binaries[_i].length);
    ck_assert(encoding_is_binary(&data));
    ASSERT_OK(encoding_normalize(&data, &quirks, &error));
    ck_assert_uint_eq(data.length, binaries[_i].length);
    ck_assert_uint_eq(quirks, 0);
}

static const char *const line_ends[][2] = {{"a\rb\r", "a\nb\n"}, {"a\rb\r\n", "a\rb\n"}};

START_TEST(takes_returns_for_line_ends_where_a_file_has_no_others)
{
    AUTO(buffer) text = {0};
    harness_write("text", line_ends[_i][0]);
    ASSERT_OK(encoding_read_file("text", MIB, &text, &error));
    ck_assert_str_eq(text.data, line_ends[_i][1]);
}

/* Each unit has an odd number of characters, so chunks end at every place in it. */
static const struct {
    const char *mark;
    const char *unit;
    size_t unit_length;
    const char *text;
} long_files[] = {
    {"", BYTES("\rx\r\ny"), "\rx\ny"},
    {"\xff\xfe", BYTES("\x3c\xd8\xa1\xdcx\0\r\0\n\0"), "🂡x\n"},
};

START_TEST(streams_across_chunks)
{
    AUTO(buffer) raw = {0};
    AUTO(buffer) expected = {0};
    buffer_append_text(&raw, long_files[_i].mark);
    for (int i = 0; i < 80000; i++) {
        buffer_append(&raw, long_files[_i].unit, long_files[_i].unit_length);
        buffer_append_text(&expected, long_files[_i].text);
    }
    ASSERT_OK(file_write_at(AT_FDCWD, "raw", raw.data, raw.length, 0644, &error));
    AUTO_CLOSE int from = open("raw", O_RDONLY | O_CLOEXEC);
    AUTO_CLOSE int to = open("text", O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
    unsigned quirks = 0;
    ASSERT_OK(encoding_normalize_stream(from, to, &quirks, &error));

    AUTO(buffer) text = {0};
    ASSERT_OK(file_read("text", MIB, &text, &error));
    ck_assert(strcmp(text.data, expected.data) == 0);
    ck_assert(quirks & QUIRK_CRLF);
}

SUITE("codec/encoding")
{
    ADD_TABLE_TEST(reads_text_as_it_was_meant, saved);
    ADD_TABLE_TEST(refuses_broken_text, broken);
    ADD_TABLE_TEST(leaves_binary_data_alone, binaries);
    ADD_TABLE_TEST(takes_returns_for_line_ends_where_a_file_has_no_others, line_ends);
    ADD_TABLE_TEST(streams_across_chunks, long_files);
}
