/* What the output folder replaces, removes and leaves alone. */
#include "classroom/output/output_dir.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "tests/harness.h"

enum {
    MOST_FILE_BYTES = 100000
};

/* Commits TEXT as each of the files in NAMES. */
static int commit(const char *names, const char *text, struct error *error)
{
    AUTO(output_dir) output_dir = {0};
    AUTO(strlist) paths = {0};
    strlist_split(&paths, names, " ");
    if (output_dir_init(&output_dir, "out", error) < 0)
        return -1;
    ARRAY_EACH (path, &paths) {
        if (output_dir_put(&output_dir, *path, text, strlen(text), error) < 0)
            return -1;
    }
    return output_dir_commit(&output_dir, error);
}

static void assert_holds(const char *path, const char *expected)
{
    AUTO(buffer) text = {0};
    ASSERT_OK(file_read(path, 100, &text, &error));
    ck_assert_str_eq(buffer_text(&text), expected);
}

START_TEST(removes_only_what_it_wrote_and_nobody_changed)
{
    ASSERT_OK(commit("a f/b f/c", "old", &error));
    harness_write("out/f/c", "edited");
    harness_write("out/f/d", "old");
    ASSERT_OK(commit("a", "new", &error));
    assert_holds("out/a", "new");
    ck_assert(!path_exists("out/f/b"));
    assert_holds("out/f/c", "edited");
    assert_holds("out/f/d", "old");
}

START_TEST(replaces_nothing_if_one_file_is_in_the_way)
{
    ASSERT_OK(commit("a b", "old", &error));
    harness_write("out/c", "mine");
    ASSERT_FAILS(commit("a c", "new", &error), ERROR_INPUT, "out/c is in the way");
    ck_assert_int_eq(symlink("a", "out/d"), 0);
    ASSERT_FAILS(commit("a d", "new", &error), ERROR_INPUT, "out/d is in the way");
    harness_write("out/b", "edited");
    ASSERT_FAILS(commit("a b", "new", &error), ERROR_INPUT, "out/b has been changed");
    assert_holds("out/a", "old");
    assert_holds("out/b", "edited");
    assert_holds("out/c", "mine");
}

START_TEST(leaves_an_unchanged_file_alone)
{
    struct stat before;
    struct stat after;
    ASSERT_OK(commit("a", "same", &error));
    ck_assert_int_eq(stat("out/a", &before), 0);
    ASSERT_OK(commit("a b", "same", &error));
    ck_assert_int_eq(stat("out/a", &after), 0);
    ck_assert_uint_eq(before.st_ino, after.st_ino);
}

START_TEST(knows_its_files_after_a_commit_that_was_cut_short)
{
    ASSERT_OK(commit("a b", "old", &error));
    {
        AUTO(output_dir) output_dir = {0};
        ASSERT_OK(output_dir_init(&output_dir, "out", &error));
        ASSERT_OK(output_dir_put(&output_dir, "a", "new", 3, &error));
        ASSERT_OK(output_dir_put(&output_dir, "c", "new", 3, &error));

        /* The same file under a second name is gone once the first has been moved. */
        ARRAY_PUSH(&output_dir.staged, {.path = xstrdup("./c")});
        ASSERT_FAILS(output_dir_commit(&output_dir, &error), ERROR_SYSTEM, "cannot replace");
    }
    assert_holds("out/a", "new");
    assert_holds("out/b", "old");
    ASSERT_OK(commit("a b", "newer", &error));
    assert_holds("out/a", "newer");
    assert_holds("out/b", "newer");
    ck_assert(!path_exists("out/c"));
}

START_TEST(keeps_the_old_files_if_a_write_fails)
{
    ASSERT_OK(commit("a", "old", &error));
    AUTO_FREE char *large = xasprintf("%*s", 2 * MOST_FILE_BYTES, "");
    struct rlimit limit;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &limit), 0);
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){MOST_FILE_BYTES, limit.rlim_max}), 0);
    AUTO(error) failure = {0};
    int status = commit("a", large, &failure);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
    ck_assert_int_lt(status, 0);
    harness_assert_contains(failure.message, "cannot write a in out: File too large");
    assert_holds("out/a", "old");
    ck_assert(!path_exists("out/.judge-grade/staging"));
}

START_TEST(admits_one_writer)
{
    AUTO(output_dir) first = {0};
    ASSERT_OK(output_dir_init(&first, "out", &error));
    ASSERT_FAILS(commit("a", "new", &error), ERROR_INPUT, "another `judge grade` is writing");
}

SUITE("classroom/output_dir")
{
    ADD_TEST(removes_only_what_it_wrote_and_nobody_changed);
    ADD_TEST(replaces_nothing_if_one_file_is_in_the_way);
    ADD_TEST(leaves_an_unchanged_file_alone);
    ADD_TEST(knows_its_files_after_a_commit_that_was_cut_short);
    ADD_TEST(keeps_the_old_files_if_a_write_fails);
    ADD_TEST(admits_one_writer);
}
