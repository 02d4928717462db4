#include "codec/name_code_page.h"

#include <iconv.h>

#include "codec/charset.h"
#include "tests/harness.h"

static const struct {
    const char *code_page;
    const char *names; /* with commas between them */
} classes[] = {
    {"CP437", "José García/main.c"},
    {"CP437", "Zoë Müller/a.c,François Ångström/a.c,Peña.c"},
    {"CP850", "João Conceição/a.c,Álvaro Sørensen/a.c"},
    {"CP1252", "José García/a.c,Müller.c"},
    {"CP852", "Łukasz Wałęsa/a.c,Jiří Dvořák/a.c"},
    {"CP857", "Çağla Yılmaz/a.c,Ayşe Doğan/a.c"},
    {"CP866", "Иван Петров/main.c"},
    {"CP866", "Иван Петров_1_assignsubmission_file/задача.c,Ольга Смирнова.c"},
    {"CP1251", "Иван Петров/a.c,Ольга Смирнова/a.c"},
    {"CP737", "Γιώργος Παπαδόπουλος/a.c,Ελένη Νικολάου/a.c"},
    {"CP932", "山田太郎/main.c,佐藤さくら/表.c"},
    {"CP949", "김민준/main.c,이서연/main.c"},
    {"CP936", "王伟/main.c,李明/main.c,张芳/作业.c"},
    {"CP950", "陳怡君/main.c,林志明/main.c,許功蓋/main.c"},
    {"UTF-8", "José/a.c,李明/a.c"},
};

static char *encoded(const char *code_page, char *text)
{
    iconv_t converter = iconv_open(code_page, "UTF-8");
    ck_assert((intptr_t)converter != -1);
    size_t unread = strlen(text);
    size_t room = unread;
    char *bytes = xcalloc(room + 1, 1);
    char *to = bytes;
    ck_assert(iconv(converter, &text, &unread, &to, &room) == 0);
    iconv_close(converter);
    return bytes;
}

START_TEST(guesses_the_code_page)
{
    AUTO(strlist) originals = {0};
    AUTO(strlist) names = {0};
    strlist_split(&originals, classes[_i].names, ",");
    ARRAY_EACH (name, &originals)
        strlist_add_take(&names, encoded(classes[_i].code_page, *name));
    name_code_page_decode(&names);
    AUTO_FREE char *decoded = strlist_join(&names, ",");
    ck_assert_str_eq(decoded, classes[_i].names);
}

START_TEST(reads_a_folder_alike_whatever_is_in_it)
{
    AUTO(strlist) names = {0};
    strlist_split(&names, "\xcd\xf5\xce\xb0/a.c,\xcd\xf5\xce\xb0/\xff.c,\xd5\xc5\xb7\xbc/é.c", ",");
    name_code_page_decode(&names);
    AUTO_FREE char *decoded = strlist_join(&names, ",");
    ck_assert_str_eq(decoded, "王伟/a.c,王伟/\u00a0.c,张芳/é.c");
}

static const struct {
    const char *assumed;
    const char *name;
    const char *decoded;
} assumptions[] = {
    {"CP862", "\x83\x8f/a.c", "דן/a.c"},
    {"KOI8-R", "\xe9\xd7\xc1\xce/é.c", "Иван/é.c"},
    {"Windows-1251", "\x88\xa2\xa0\xad/a.c", "Иван/a.c"}, /* CP866, as Windows writes it there */
};

START_TEST(takes_the_code_page_that_the_user_named)
{
    AUTO(strlist) names = {0};
    strlist_add(&names, assumptions[_i].name);
    ASSERT_OK(charset_assume(assumptions[_i].assumed, &error));
    name_code_page_decode(&names);
    ck_assert_str_eq(names.items[0], assumptions[_i].decoded);
}

SUITE("codec/name_code_page")
{
    ADD_TABLE_TEST(guesses_the_code_page, classes);
    ADD_TEST(reads_a_folder_alike_whatever_is_in_it);
    ADD_TABLE_TEST(takes_the_code_page_that_the_user_named, assumptions);
}
