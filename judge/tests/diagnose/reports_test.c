/* Reports that the compilers here do not write: other versions', broken ones and forged ones. */
#include <string.h>

#include "base/buffer.h"
#include "diagnose/exception.h"
#include "diagnose/sanitizer.h"
#include "tests/harness.h"

#define ASAN "==7==ERROR: AddressSanitizer: "

static const struct {
    const char *errors;
    const char *text;
} reports[] = {
    {ASAN "heap-buffer-overflow\nREAD of size 4\nframe /x/source/./a.c:2\n"
          "0x6 is located 4 bytes before 16-byte region\n",
     "a.c:2: read before the start of `cards`"},
    {ASAN "stack-buffer-overflow\nWRITE of size 4\nframe /x/source/a.c:1\n"
          "[32, 48) 'SECRET' (line 1) <== Memory access at offset 48 overflows this variable\n",
     "a.c:1: wrote past the end of an array"},
    {"a.c:1:5: runtime error: signed integer overflow: 1 + 2\n" ASAN "attempting double-free\n"
     "frame libc.c:9\nframe a.c:2\n",
     "a.c:2: freed the same memory twice"},
    {ASAN "stack-overflow on address\nframe a.c:1\n", NULL},
    {ASAN "SEGV on unknown address\nframe a.c:3\nframe /usr/include/a.c:1\n", NULL},
    {"Traceback (most recent call last):\n  File \"a.c\", line 2, in f\n__main__.cards: SECRET\n",
     "a.c:2: uncaught cards"},
    {"Traceback (most recent call last):\n  File \"a.c\", line 2\nSECRET\n",
     "a.c:2: uncaught exception"},
    {"Traceback (most recent call last):\n  File \"a.c\", line 2\n", NULL},
    {"no newlineException in thread \"main\" java.lang.NullPointerException\n"
     "\tat java.base/x.y(a.c:1)\n\tat Main.main(a.c:2)\n",
     "a.c:2: uncaught NullPointerException: a value was null"},
    {"Exception in thread \"main\" kotlin.KotlinNullPointerException\n"
     "\tat kotlin.text.AKt.f(a.c:1)\n\tat AKt.main(a.c:2)\n",
     "a.c:2: uncaught KotlinNullPointerException: a value was null"},
    {"node:fs:1\nopen(\n^\nError: SECRET\n    at open (node:fs:1:1)\n"
     "    at async file:///x%20y/source/%61.c:2:1 {\n}\nNode.js v20\n",
     "a.c:2: uncaught Error"},
    {"a.c:1\nthrow text\n^\nSECRET\nNode.js v20\n", "a.c:1: uncaught exception"},
    {"^\nError\n    at a.c:1:1\nNode.js v20\n", "a.c:1: uncaught Error"},
    {"    at a.c:1:1\nNode.js v20\n", NULL},
};

static char *diagnose(const char *errors, size_t length)
{
    AUTO(user_code) code = {0};
    user_code_add(&code, "a.c", "int n;\ncards[n] = 1;\n");
    AUTO_FREE char *text = xstrndup(errors, length);
    AUTO(strlist) lines = {0};
    strlist_split(&lines, text, "\n");
    AUTO(diagnosis) diagnosis = {0};
    if (!exception_read(&lines, &code, &diagnosis))
        sanitizer_read(&lines, &code, false, &diagnosis);
    return TAKE(diagnosis.text);
}

START_TEST(reads_a_report)
{
    AUTO_FREE char *text = diagnose(reports[_i].errors, strlen(reports[_i].errors));
    ck_assert_pstr_eq(text, reports[_i].text);
}
END_TEST

START_TEST(quotes_no_data_from_a_report_that_is_cut_anywhere)
{
    for (size_t length = 0; length < strlen(reports[_i].errors); length++) {
        AUTO_FREE char *text = diagnose(reports[_i].errors, length);
        ck_assert(!text || !strstr(text, "SEC"));
    }
}
END_TEST

#define TRACEBACK(line) "Traceback (most recent call last):\n  File \"a.c\", line " #line "\n"
#define OVERFLOW(line) ASAN "heap-buffer-overflow\nWRITE of size 4\nframe a.c:" #line "\n"

static const struct {
    const char *errors;
    const char *secret_text;
} secret_reports[] = {
    {TRACEBACK(1) "KeyError: 7\n",
     "a.c:1: uncaught KeyError: a key was not in the dictionary or the set"},
    {TRACEBACK(1) "cards\n", "a.c:1: uncaught exception"},
    {TRACEBACK(2) "cards\n", "uncaught exception"},
    {TRACEBACK(4) "cards\n", "uncaught exception"},
    {TRACEBACK(6) "cards\n", "uncaught exception"},
    {TRACEBACK(8) "cards\n", "uncaught exception"},
    {OVERFLOW(7) "frame a.c:1\n", "a.c:7: wrote past the end of `cards`"},
    {OVERFLOW(1) "'cards' <== Memory access\n", "a.c:1: wrote past the end of an array"},
    {OVERFLOW(1) "allocated by thread T0\nframe a.c:7\n", "a.c:1: wrote past the end of an array"},
    {OVERFLOW(3), "wrote past the end of an array"},
};

START_TEST(gives_a_secret_case_fixed_words_and_one_line_of_code)
{
    AUTO(user_code) code = {.dialect = dialect_find("cpp")};
    user_code_add(&code, "a.c",
                  "int n;\n\n/* one\ntwo */\ns = R\"(\nthree\n)\"; cards[n] = 1;\n\n");
    AUTO(strlist) lines = {0};
    strlist_split(&lines, secret_reports[_i].errors, "\n");
    AUTO(diagnosis) diagnosis = {0};
    if (!exception_read(&lines, &code, &diagnosis))
        sanitizer_read(&lines, &code, false, &diagnosis);
    ck_assert_pstr_eq(diagnosis.secret_text, secret_reports[_i].secret_text);
}
END_TEST

START_TEST(reads_a_report_against_a_very_long_line)
{
    AUTO(buffer) source = {0};
    for (int i = 0; i < 300000; i++)
        buffer_printf(&source, "t%d[0];", i);
    AUTO_FREE char *digits = harness_pumped("s[0] = \"«1111»\";", 1000000);
    AUTO(user_code) code = {0};
    user_code_add(&code, "a.c", _i == 0 ? source.data : digits);
    AUTO(strlist) lines = {0};
    strlist_add(&lines, "a.c:1:1: runtime error: index 9 out of bounds for type");
    AUTO(diagnosis) diagnosis = {0};
    sanitizer_read(&lines, &code, false, &diagnosis);
    ck_assert_str_eq(diagnosis.text, _i == 0 ? "a.c:1: used an index outside an array"
                                             : "a.c:1: used an index outside `s`");
}
END_TEST

SUITE("diagnose/reports")
{
    ADD_TABLE_TEST(reads_a_report, reports);
    ADD_TABLE_TEST(quotes_no_data_from_a_report_that_is_cut_anywhere, reports);
    ADD_TABLE_TEST(gives_a_secret_case_fixed_words_and_one_line_of_code, secret_reports);
    tcase_add_loop_test(tests, reads_a_report_against_a_very_long_line, 0, 2);
}
