#include "language/language.h"

#include "tests/language/support.h"

static const struct {
    const char *files;
    const char *outcome; /* the language, or the start of the message */
    const char *contents;
    const char *stated;
    bool from_package;
} programs[] = {
    {.files = "a.c", "c"},
    {.files = "a.C", "cpp"},
    {.files = "a.h a.cc notes.txt", "cpp"},
    {.files = "v1.2/Main.java", "java"},
    {.files = "a.py", "python3"},
    {.files = "a.py", "pypy3", "#!/usr/bin/env pypy3\n"},
    {.files = "a.py", "python2", "#!/usr/bin/python2\n"},
    {.files = "a.py", "python3", "#!/usr/bin/python3\n# not pypy\n"},
    {.files = "a.py", "python3", "# pypy\n"},
    {.files = "a.py2", "python2"},
    {.files = "a.txt", "cpp", .stated = "C++"},
    {.files = "a.c", "unknown language \"cobol\"; the languages are c, cpp,", .stated = "cobol"},
    {.files = "a.txt", "mine: unknown extension \".txt\"; use one of .c .cpp"},
    {.files = "a", "mine: no file has a known extension"},
    {.files = "", "mine: no file has a known extension"},
    {.files = "a.c b.py", "mine: a.c is C but b.py is Python 3; choose one with --lang"},
    {.files = "a.kt b.kt", "kotlin"},
    {.files = "a.mjs", "javascript"},
    {.files = "a.kt b.java c.mjs", "java"},
    {.files = "a.kt b.mjs", "mine: a.kt is Kotlin but b.mjs is JavaScript"},
    {.files = "a.py b.js c.mjs d.mjs", "python3", .from_package = true},
    {.files = "a.py b.c c.c", "c", .from_package = true},
};

START_TEST(tells_the_language)
{
    AUTO(languages) languages = {0};
    load_built_in(&languages);
    AUTO(program) program = {
        .name = xstrdup("mine"),
        .language = xstrdup(programs[_i].stated),
        .from_package = programs[_i].from_package,
    };
    AUTO(strlist) files = {0};
    strlist_split(&files, programs[_i].files, " ");
    ARRAY_EACH (file, &files) {
        harness_write(*file, programs[_i].contents ? programs[_i].contents : "");
        program_add_file(&program, *file, *file);
    }

    AUTO(error) error = {0};
    const struct language *language = languages_detect(&languages, &program, &error);
    if (strchr(programs[_i].outcome, ' ')) {
        ck_assert(!language && error.kind == ERROR_INPUT);
        harness_assert_contains(error.message, programs[_i].outcome);
    } else {
        ck_assert_str_eq(language ? language->name : error.message, programs[_i].outcome);
    }
}

SUITE("language/detect")
{
    ADD_TABLE_TEST(tells_the_language, programs);
}
