#include "source/single_file.h"

#include "tests/harness.h"

#define ONCE "#include \"once.h\"\n"
#define GUARDED "#include \"guarded.h\"\n"
#define GUARDED_TEXT "#ifndef G\n#define G\nint g;\n#endif // G\n"
#define WRAPPED "#ifndef BUNDLED_1\n#define BUNDLED_1\nint once;\n#endif\n"

static const char *const sources[][2] = {
    {"#include <stdio.h>\nint x;", "#include <stdio.h>\nint x;\n"},
    {ONCE ONCE, "int once;\n"},
    {GUARDED "#include \"lib/../guarded.h\"\n", GUARDED_TEXT},
    {"#include \"table.h\"\n #  include \"table.h\" // again\n", "1,\n 1,\n // again\n"},
    {"#include <deep>\n" ONCE, "int once;\nint deep;\n"},
    {"// " ONCE "R\"(\n" ONCE ")\"\n", "// " ONCE "R\"(\n" ONCE ")\"\n"},
    {"#include \"a.h\"\n", NULL},

    /* The site may take either branch. */
    {"#ifdef LOCAL\n" ONCE ONCE "#endif\n" ONCE, "#ifdef LOCAL\n" WRAPPED "#endif\n" WRAPPED},
    {"#if A\n" GUARDED "#else\n" GUARDED "#endif\n",
     "#if A\n" GUARDED_TEXT "#else\n" GUARDED_TEXT "#endif\n"},
    {GUARDED "#if A\n" GUARDED "#endif\n", GUARDED_TEXT "#if A\n#endif\n"},
    {"#include \"half.h\"\n#include \"half.h\"\n",
     "#ifndef H\n#define H\n#endif\nx\n#ifndef H\n#define H\n#endif\nx\n"},
};

START_TEST(puts_each_header_where_the_compiler_would_see_it)
{
    harness_write("once.h", "#pragma once\r\nint once;");
    harness_write("guarded.h", GUARDED_TEXT);
    harness_write("half.h", "#ifndef H\n#define H\n#endif\nx\n");
    harness_write("table.h", "1,\n");
    harness_write("lib/deep", "#include \"../once.h\"\nint deep;\n");
    harness_write("a.h", sources[_i][0]);
    AUTO(strlist) folders = {0};
    AUTO(single_file) file = {0};
    strlist_add(&folders, "lib");
    const struct dialect *dialect = dialect_find("cpp");
    if (!sources[_i][1]) {
        ASSERT_FAILS(single_file_make(&file, "a.h", dialect, &folders, &error), ERROR_INPUT,
                     "includes itself");
        return;
    }
    ASSERT_OK(single_file_make(&file, "a.h", dialect, &folders, &error));
    ck_assert_str_eq(buffer_text(&file.text), sources[_i][1]);
}
END_TEST

SUITE("source/single_file")
{
    ADD_TABLE_TEST(puts_each_header_where_the_compiler_would_see_it, sources);
}
