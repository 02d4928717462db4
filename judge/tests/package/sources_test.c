#include "package/sources.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "tests/package/fixture.h"

static void write_sources(void)
{
    static const char *const texts[] = {
        "a/main.c",     "a/lib/util.c", "a/.hidden.c",        "a/main.c~",
        "a/#main.c#",   "a/main.o",     "a/__pycache__/x.py", "a/out/CMakeCache.txt",
        "a/out/id.c",   "b/other.c",    "empty/.gitkeep",     "c/.words",
        "c/.env",       "c/cube.obj",   "c/old.bak/a.c",      "c/table.bak",
        "c/report.pdf", "c/table/x",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        harness_write(texts[i], "text\n");
    ASSERT_OK(file_write_at(AT_FDCWD, "a/main", "\177ELF\0\0", 6, 0755, &error));
    ASSERT_OK(file_write_at(AT_FDCWD, "c/table.bin", "\1\0\2", 3, 0644, &error));
    harness_write("c/film.avi", "");
    ck_assert(truncate("c/film.avi", 65 * MIB) == 0);
    ASSERT_OK(file_write_at(AT_FDCWD, "wide.c", "\xff\xfex\0", 4, 0644, &error));
    ck_assert(symlink("../b/other.c", "a/linked.c") == 0 && symlink("../b", "a/more") == 0);
    ck_assert(mkfifo("a/pipe.c", 0644) == 0);
}

static int gather(struct program *program, const char *arguments, struct error *error)
{
    AUTO(strlist) paths = {0};
    strlist_split(&paths, arguments, " ");
    return sources_gather_submission(program, &paths, error);
}

static const struct {
    const char *arguments;
    const char *name;
    const char *files;
} submissions[] = {
    {"./a//main.c", "a/main.c", "main.c"},
    {"a/", "a", "lib/util.c main.c"},
    {"a/main.c a/lib/util.c", "a/main.c a/lib/util.c", "main.c lib/util.c"},
    {"a/main.c b", "a/main.c b", "a/main.c b/other.c"},
    {"a/main.c b/../a/main.c", "a/main.c b/../a/main.c", "main.c"},
    {"a/linked.c", "a/linked.c", "linked.c"},
    {"a/more", "a/more", "other.c"},
    {"wide.c", "wide.c", "wide.c"},
    {"c", "c", ".words cube.obj table/x table.bak table.bin"},
};

START_TEST(gathers_a_submission)
{
    AUTO(program) program = {0};
    write_sources();
    ASSERT_OK(gather(&program, submissions[_i].arguments, &error));
    ck_assert_str_eq(program.name, submissions[_i].name);
    assert_files(&program, submissions[_i].files);
    ck_assert(!program.from_package);
}

START_TEST(takes_from_a_list_what_it_takes_from_a_folder)
{
    static const char *const names[] = {
        "c/table.bin", "c/table.bak", "c/table/x",  "c/film.avi",           "c/old.bak/a.c",
        "a/main",      "a/main.c",    "a/out/id.c", "a/out/CMakeCache.txt", "a/__pycache__/x.py",
    };
    AUTO(program) found = {0};
    AUTO(program) program = {0};
    AUTO(strlist) too_large = {0};
    write_sources();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        AUTO_FREE char *path = realpath(names[i], NULL);
        program_add_file(&found, names[i], path);
    }
    ASSERT_OK(sources_gather_listed(&program, &found, &too_large, &error));
    assert_files(&program, "a/main.c c/table/x c/table.bak c/table.bin");
    ck_assert(too_large.count == 1 && strlist_contains(&too_large, "c/film.avi"));
}

static const struct {
    const char *arguments;
    const char *message;
} refusals[] = {
    {"a/main.c nowhere.c", "nowhere.c: No such file"},
    {"empty", "empty: the folder holds no source file"},
    {"a/main", "a/main: a binary file"},
    {"a/pipe.c", "a/pipe.c: not a regular file"},
};

START_TEST(refuses_what_is_no_source)
{
    AUTO(program) program = {0};
    write_sources();
    ASSERT_FAILS(gather(&program, refusals[_i].arguments, &error), ERROR_INPUT,
                 refusals[_i].message);
}

START_TEST(caps_depth_count_and_size)
{
    AUTO(program) deep = {0};
    harness_write("deep/1/2/3/4/5/6/7/8/9/0/1/2/3/4/5/6/7/x.c", "");
    ASSERT_FAILS(gather(&deep, "deep", &error), ERROR_INPUT, "deep: folders are nested");

    AUTO(program) many = {0};
    for (int i = 0; i <= 1000; i++) {
        AUTO_FREE char *path = xasprintf("many/%d.c", i);
        harness_write(path, "");
    }
    ASSERT_FAILS(gather(&many, "many", &error), ERROR_INPUT, "many: more than 1000 files");

    AUTO(program) large = {0};
    AUTO(buffer) text = {0};
    buffer_printf(&text, "%10000s", "");
    harness_write("large.c", text.data);
    ck_assert(truncate("large.c", 65 * MIB) == 0);
    ASSERT_FAILS(gather(&large, "large.c", &error), ERROR_INPUT, "limit of 64 MiB");
}

START_TEST(follows_links_in_a_package)
{
    AUTO(program) program = {0};
    AUTO_FREE char *here = getcwd(NULL, 0);
    AUTO_FREE char *path = path_join(here, "a");
    write_sources();
    ASSERT_OK(sources_gather_packaged(&program, path, "validator", &error));
    assert_files(&program, "lib/util.c linked.c main main.c more/other.c");
    ck_assert(program.from_package);

    ck_assert(symlink("gone.h", "a/shared.h") == 0);
    ASSERT_FAILS(sources_gather_packaged(&program, path, "validator", &error), ERROR_INPUT,
                 "a/shared.h: the link leads to no file");
}

SUITE("package/sources")
{
    ADD_TABLE_TEST(gathers_a_submission, submissions);
    ADD_TABLE_TEST(refuses_what_is_no_source, refusals);
    ADD_TEST(takes_from_a_list_what_it_takes_from_a_folder);
    ADD_TEST(caps_depth_count_and_size);
    ADD_TEST(follows_links_in_a_package);
}
