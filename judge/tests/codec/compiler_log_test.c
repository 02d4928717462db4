/* The first error in the words of each toolchain. */
#include "codec/compiler_log.h"

#include "tests/harness.h"

static const struct {
    const char *log;
    const char *summary;
    const char *text;
    const char *file;
    int line;
} logs[] = {
    {"a.c: In function 'main':\na.c:2:1: warning: error-prone\na.c:3:5: error: expected ';'\n",
     "a.c:3:5: error: expected ';'", "expected ';'", "a.c", 3},
    {"a (1).c:1:10: fatal error: b.h: No such file\n    1 | x:9: error: y\n",
     "a (1).c:1:10: fatal error: b.h: No such file", "b.h: No such file", "a (1).c", 1},
    {"In file included from errors.h:1:\nb.h:4:2: error: no\n",
     "In file included from errors.h:1:", "no", "b.h", 4},
    {"a.c:(.text+0x5): undefined reference to `f'\ncollect2: error: ld returned 1 exit status\n",
     "a.c:(.text+0x5): undefined reference to `f'", "undefined reference to `f'"},
    {"b.c:(.text+0x0): multiple definition of `f'\n",
     "b.c:(.text+0x0): multiple definition of `f'"},
    {"A.java:7: error: cannot find symbol\n1 error\n", "A.java:7: error: cannot find symbol",
     "cannot find symbol", "A.java", 7},
    {"a.cs(12,3): error CS1002: ; expected\n", "a.cs(12,3): error CS1002: ; expected", "; expected",
     "a.cs", 12},
    {"  File \"a.py\", line 2\n    x =\nSyntaxError: invalid syntax\n",
     "SyntaxError: invalid syntax", "SyntaxError: invalid syntax", "a.py", 2},
    {"error[E0425]: no `x`\n --> a.rs:5:9\n", "error[E0425]: no `x`", "error[E0425]: no `x`",
     "a.rs", 5},
    {"# command-line-arguments\n./main.go:4:2: undefined: x\n", "./main.go:4:2: undefined: x",
     "undefined: x", "./main.go", 4},
    {"a.js:6\nlet let\n    ^\n\nSyntaxError: no\n", "SyntaxError: no", "SyntaxError: no", "a.js",
     6},
    {"a.c:99999999999999999999: error: far\n", "a.c:99999999999999999999: error: far", "far", "a.c",
     INT32_MAX},
    {"a.c:1:1: warning: unused\n"},
    {NULL},
};

START_TEST(finds_the_first_error_and_its_place)
{
    AUTO(compile_error) found = compile_error_read(logs[_i].log);
    ck_assert_pstr_eq(found.summary, logs[_i].summary);
    ck_assert_pstr_eq(found.text, logs[_i].text);
    ck_assert_pstr_eq(found.file, logs[_i].file);
    ck_assert_int_eq(found.line, logs[_i].line);
}

SUITE("codec/compiler_log")
{
    ADD_TABLE_TEST(finds_the_first_error_and_its_place, logs);
}
