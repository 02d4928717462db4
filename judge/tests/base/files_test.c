/* Files, trees and workspaces. */
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "base/workspace.h"
#include "tests/harness.h"

START_TEST(reads_up_to_the_limit_and_no_further)
{
    harness_write("five", "12345");
    AUTO(buffer) contents = {0};
    ASSERT_OK(file_read("five", 5, &contents, &error));
    ck_assert_str_eq(contents.data, "12345");
    ASSERT_FAILS(file_read("five", 4, &contents, &error), ERROR_INPUT, "five: larger than");
}
END_TEST

START_TEST(refuses_a_fifo_without_waiting)
{
    ck_assert_int_eq(mkfifo("fifo", 0600), 0);
    ASSERT_FAILS(file_open("fifo", &error), ERROR_SYSTEM, "fifo: not a regular file");
}
END_TEST

START_TEST(leaves_nothing_when_publishing_fails)
{
    harness_write("folder/file", "kept");
    ASSERT_FAILS(file_publish("folder", "new", 3, &error), ERROR_SYSTEM, "folder: cannot replace");
    AUTO(strlist) names = {0};
    ASSERT_OK(tree_list(".", &names, &error));
    ck_assert_uint_eq(names.count, 1);
}
END_TEST

START_TEST(keeps_a_private_file_private)
{
    harness_write("report", "old");
    ck_assert_int_eq(chmod("report", 0600), 0);
    ASSERT_OK(file_publish("report", "new", 3, &error));
    struct stat status;
    ck_assert_int_eq(stat("report", &status), 0);
    ck_assert_uint_eq(status.st_mode & ACCESSPERMS, 0600);
}
END_TEST

static const struct {
    int code;
    enum error_kind kind;
} causes[] = {
    {ENOENT, ERROR_INPUT},  {EACCES, ERROR_INPUT}, {ENOSPC, ERROR_SYSTEM},
    {EMFILE, ERROR_SYSTEM}, {EIO, ERROR_SYSTEM},
};

START_TEST(never_blames_the_input_for_the_host)
{
    errno = causes[_i].code;
    ASSERT_FAILS(error_input_errno(&error, "class.zip"), causes[_i].kind, "class.zip: ");
}
END_TEST

START_TEST(removes_a_deep_closed_tree_without_following_links)
{
    harness_write("outside/file", "kept");
    ck_assert_int_eq(mkdir("tree", 0700), 0);
    ck_assert_int_eq(symlink("../outside", "tree/link"), 0);
    int folder = open("tree", O_RDONLY | O_CLOEXEC);
    for (int depth = 0; depth < 1500; depth++) {
        ck_assert_int_eq(mkdirat(folder, "deeper", 0700), 0);
        int deeper = openat(folder, "deeper", O_RDONLY | O_CLOEXEC);
        ck_assert_int_eq(fchmod(folder, 0), 0);
        close(folder);
        folder = deeper;
    }
    close(folder);

    ASSERT_OK(tree_remove_at(AT_FDCWD, "tree", &error));
    ck_assert(!path_exists("tree"));
    ck_assert(path_is_file("outside/file"));
}
END_TEST

START_TEST(copies_files_but_not_links)
{
    harness_write("from/a/b", "12345");
    harness_write("to/c", "67");
    ck_assert_int_eq(symlink("a/b", "from/link"), 0);
    AUTO_CLOSE int from = open("from", O_RDONLY | O_CLOEXEC);
    AUTO_CLOSE int to = open("to", O_RDONLY | O_CLOEXEC);
    ASSERT_OK(tree_copy(from, to, &error));
    ck_assert_int_eq(tree_measure(to).bytes, 7);
    ck_assert_int_eq(tree_measure(to).entries, 3);
}
END_TEST

START_TEST(sweeps_only_abandoned_workspaces)
{
    AUTO(workspace) held = {0};
    ASSERT_OK(workspace_init(&held, ".", &error));
    harness_write("judge-scratch.abcdef/file", "");
    harness_write("judge-scratch.notes.d/file", "");
    workspace_sweep(".");
    ck_assert(path_is_folder(held.path));
    ck_assert(!path_exists("judge-scratch.abcdef"));
    ck_assert(path_exists("judge-scratch.notes.d/file"));
}
END_TEST

START_TEST(a_program_can_be_run_although_a_child_had_it_open)
{
    int fd;
    ASSERT_OK(fd = file_create_at(AT_FDCWD, "program", 0755, &error));
    ASSERT_OK(fd_write_all(fd, "#!/bin/sh\n", strlen("#!/bin/sh\n"), &error));
    if (fork() == 0) {
        usleep(200000);
        _exit(0);
    }
    ASSERT_OK(file_close_written(&fd, 0755, &error));

    char name[] = "./program";
    ck_assert_int_eq(posix_spawn(NULL, name, NULL, NULL, (char *[]){name, NULL}, environ), 0);
    while (wait(NULL) > 0)
        continue;
}
END_TEST

SUITE("base/files")
{
    ADD_TEST(a_program_can_be_run_although_a_child_had_it_open);
    ADD_TEST(reads_up_to_the_limit_and_no_further);
    ADD_TEST(refuses_a_fifo_without_waiting);
    ADD_TEST(leaves_nothing_when_publishing_fails);
    ADD_TEST(keeps_a_private_file_private);
    ADD_TABLE_TEST(never_blames_the_input_for_the_host, causes);
    ADD_TEST(removes_a_deep_closed_tree_without_following_links);
    ADD_TEST(copies_files_but_not_links);
    ADD_TEST(sweeps_only_abandoned_workspaces);
}
