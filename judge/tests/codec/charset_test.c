#include "codec/charset.h"

#include "tests/harness.h"

static const struct {
    const char *text;
    const char *composed;
} compositions[] = {
    {"Jose\u0301 \u1100\u1175\u11b7", "José 김"},
    {"\x93Jos\xe9\x94 and José \x81", "“José” and José \xc2\x81"},
    {"cut \xc3", "cut Ã"},
    {"", ""},
};

START_TEST(composes_and_mends)
{
    AUTO_FREE char *composed = charset_composed(compositions[_i].text);
    ck_assert_str_eq(composed, compositions[_i].composed);
}

#define KOREAN "김민준\n이서연\n박지훈\n최수빈\n정예은\n강도윤\n조하은\n윤시우\n장지민\n"
#define JAPANESE "puts(\"これはカードをならべるプログラムです。よろしくおねがいします\\n\");"

static const struct {
    const char *saved_as;
    const char *assumed;
    const char *text;
    const char *read_as;
} texts[] = {
    {"UTF-8", NULL, "José", NULL},
    {"UTF-8", "CP1251", "José", NULL},
    {"CP1252", "utf8", "õ€€€", "Windows-1252"}, /* iconv would let it pass as UTF-8 */
    {"CP1252", NULL, "Peña", "Windows-1252"},
    {"CP1252", NULL, "name\nNiccolò\n", "Windows-1252"},
    {"CP1252", NULL, "ÉÉ\nÉÉ\nÉÉ\nÉÉ\n", "Windows-1252"},
    {"CP949", NULL, KOREAN, "EUC-KR"},
    {"CP932", NULL, JAPANESE, "Shift_JIS"},
    {"CP932", "shift_jis", "表\\n", "shift_jis"},
    {"CP1251", "CP1251", "Её Иван", "CP1251"}, /* the first word is also UTF-8 */
    {"CP1255", "CP1255", "דן", "CP1255"},
};

START_TEST(reads_text_in_its_code_page)
{
    AUTO(buffer) text = {0};
    ssize_t length = (ssize_t)strlen(texts[_i].text);
    ck_assert(charset_convert(texts[_i].saved_as, "UTF-8", texts[_i].text, (size_t)length, &text) ==
              length);
    ASSERT_OK(charset_assume(texts[_i].assumed, &error));
    ck_assert_pstr_eq(charset_mend(&text), texts[_i].read_as);
    ck_assert_str_eq(text.data, texts[_i].text);
}

START_TEST(goes_on_after_a_byte_that_the_code_page_lacks)
{
    AUTO(buffer) text = {0};
    ck_assert(!charset_decode("GBK", "\xcd\xf5\xff\xce\xb0\xcd", 6, &text));
    ck_assert_str_eq(text.data, "王ÿ伟Í");
}

static const char *const bad_names[][2] = {
    {"klingon", "no encoding is called \"klingon\""},
    {"", "no encoding is called"},
    {"CP1251//IGNORE", "no encoding is called"},
    {"UTF-16", "is not a code page"},
    {"IBM037", "is not a code page"},
};

START_TEST(assumes_only_a_code_page_that_has_ascii)
{
    ASSERT_FAILS(charset_assume(bad_names[_i][0], &error), ERROR_INPUT, bad_names[_i][1]);
    ck_assert_ptr_null(charset_assumed());
}

SUITE("codec/charset")
{
    ADD_TABLE_TEST(composes_and_mends, compositions);
    ADD_TABLE_TEST(reads_text_in_its_code_page, texts);
    ADD_TEST(goes_on_after_a_byte_that_the_code_page_lacks);
    ADD_TABLE_TEST(assumes_only_a_code_page_that_has_ascii, bad_names);
}
