/* `run` and `grade` must agree on which of a student's files a program can read. */
#include "package/clutter.h"

#include "classroom/import/filename.h"
#include "classroom/import/inventory.h"
#include "tests/harness.h"

static const struct {
    const char *path;
    bool left_out; /* of a submission */
    bool may_be_code;
} files[] = {
    {"src/main.c", false, true},
    {".words", false, false},
    {"cube.obj", false, false},
    {"table.bak", false, false},
    {"plot.png", false, false},
    {"Makefile.dev/main.c", false, true},
    {".env", true, false},
    {"src/.DS_Store", true, false},
    {".main.c.swp", true, false},
    {"main.o", true, false},
    {"Report.PDF", true, false},
    {".idea/main.c", true, false},
    {"old.bak/main.c", true, false},
    {"a/node_modules/b/index.js", true, false},
    {"cmake-build-debug/main.c", true, true},
};

START_TEST(grade_keeps_all_that_run_takes)
{
    const char *path = files[_i].path;
    struct inventory_item item = {0};
    struct unpack_quota quota = unpack_quota_full();
    inventory_item_want(&item, path, &quota);
    ck_assert_int_eq(clutter_is_path(path), files[_i].left_out);
    ck_assert_int_eq(filename_may_hold_code(path), files[_i].may_be_code);
    ck_assert_int_eq(item.quota != NULL, !files[_i].left_out || files[_i].may_be_code);
}

SUITE("package/clutter")
{
    ADD_TABLE_TEST(grade_keeps_all_that_run_takes, files);
}
