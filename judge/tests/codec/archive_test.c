#include "codec/archive.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <tar.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "tests/harness.h"

enum {
    BLOCK_BYTES = 512
};

struct member {
    char type;
    const char *name;
    const char *text; /* the contents, or where a link leads */
};

/* Written field by field, since no archiver will write most of these. */
static void append_member(struct buffer *tar, const struct member *member)
{
    char block[BLOCK_BYTES] = {0};
    size_t size = member->type == REGTYPE ? strlen(member->text) : 0;
    snprintf(block, 100, "%s", member->name);
    snprintf(block + 100, 8, "%07o", 04700);
    snprintf(block + 124, 12, "%011o", (unsigned)size);
    memset(block + 148, ' ', 8);
    block[156] = member->type;
    snprintf(block + 157, 100, "%s", size > 0 ? "" : member->text);
    memcpy(block + 257, TMAGIC "\0" TVERSION, TMAGLEN + TVERSLEN);
    unsigned sum = 0;
    for (size_t i = 0; i < sizeof block; i++)
        sum += (unsigned char)block[i];
    snprintf(block + 148, 8, "%06o", sum & 0777777);
    buffer_append(tar, block, sizeof block);
    if (size > 0) {
        memset(block, 0, sizeof block);
        memcpy(block, member->text, size);
        buffer_append(tar, block, sizeof block);
    }
}

/* MEMBERS ends with a zeroed one. They are unpacked into "in". */
static int unpack(const struct member *members, struct strlist *skipped_links, struct error *error)
{
    static const char end[2 * BLOCK_BYTES];
    AUTO(buffer) tar = {0};
    for (; members->name; members++)
        append_member(&tar, members);
    buffer_append(&tar, end, sizeof end);
    ck_assert(file_write_at(AT_FDCWD, "a.tar", tar.data, tar.length, 0644, error) == 0);
    ck_assert(mkdir("in", 0755) == 0);
    AUTO_FREE char *folder = path_resolve("in", error);
    struct unpack_rules rules = {
        .most_bytes = 10, .most_entries = 5, .skipped_links = skipped_links};
    return unpack_archive("a.tar", folder, &rules, error);
}

START_TEST(unpacks_files_and_links)
{
    static const struct member members[] = {
        {DIRTYPE, "./", ""},      {SYMTYPE, "c/link", "../a/é"}, {REGTYPE, "./a//é", "text"},
        {LNKTYPE, "same", "a/é"}, {REGTYPE, "w\\in", "x"},       {0},
    };
    ASSERT_OK(unpack(members, NULL, &error));
    ck_assert(file_size("in/c/link") == 4 && file_size("in/same") == 4 &&
              file_size("in/w/in") == 1);
    struct stat status;
    ck_assert(stat("in/same", &status) == 0 && (status.st_mode & 07777) == 0755);

    AUTO(strlist) names = {0};
    ASSERT_OK(unpack_list("a.tar", &(struct unpack_rules){5, 5}, &names, &error));
    ck_assert(names.count == 5 && strlist_contains(&names, "a/é"));
    ASSERT_FAILS(unpack_list("a.tar", &(struct unpack_rules){4, 5}, &names, &error), ERROR_INPUT,
                 "unpacks to more than");
}

START_TEST(can_leave_links_out)
{
    static const struct member members[] = {{SYMTYPE, "link", "../a.tar"}, {0}};
    AUTO(strlist) skipped = {0};
    ASSERT_OK(unpack(members, &skipped, &error));
    ck_assert(strlist_contains(&skipped, "link") && !path_exists("in/link"));
}

static const struct {
    struct member members[7];
    const char *message;
} refusals[] = {
    {{{REGTYPE, "a/../../escaped", "x"}}, "a.tar: \"a/../../escaped\" leads out of the archive"},
    {{{REGTYPE, "..\\escaped", "x"}}, "leads out of the archive"},
    {{{REGTYPE, "/proc/self/cwd/escaped", "x"}}, "leads out of the archive"},
    {{{LNKTYPE, "link", "../a.tar"}}, "leads out of the archive"},
    {{{SYMTYPE, "link", "../a.tar"}}, "the link \"link\" leads to nothing in the archive"},
    {{{SYMTYPE, "link", "../escaped"}}, "leads to nothing in the archive"},
    {{{SYMTYPE, "up", "here/.."}, {SYMTYPE, "here", "."}}, "leads to nothing in the archive"},
    {{{SYMTYPE, "up", ".."}, {REGTYPE, "up/escaped", "x"}}, "\"up\" clashes with another entry"},
    {{{SYMTYPE, "up", ".."}, {SYMTYPE, "up/escaped", "in"}}, "\"up\" clashes with another entry"},
    {{{REGTYPE, "a", "x"}, {REGTYPE, "a", "y"}}, "\"a\" clashes with another entry"},
    {{{REGTYPE, "a", "x"}, {REGTYPE, "a/b/c", "y"}}, "clashes with another entry"},
    {{{FIFOTYPE, "pipe", ""}}, "\"pipe\" is not a file or a folder"},
    {{{REGTYPE, "a", "123456"}, {REGTYPE, "b", "123456"}}, "unpacks to more than"},
    {{{REGTYPE, "a", "123456"}, {LNKTYPE, "b", "a"}}, "unpacks to more than"},
    {{{DIRTYPE, "a", ""},
      {DIRTYPE, "a", ""},
      {DIRTYPE, "a", ""},
      {DIRTYPE, "a", ""},
      {DIRTYPE, "a", ""},
      {DIRTYPE, "a", ""}},
     "holds more than 5 files"},
};

START_TEST(refuses_a_hostile_archive)
{
    ASSERT_FAILS(unpack(refusals[_i].members, NULL, &error), ERROR_INPUT, refusals[_i].message);
    ck_assert(!path_exists("escaped"));
}

SUITE("codec/archive")
{
    ADD_TEST(unpacks_files_and_links);
    ADD_TEST(can_leave_links_out);
    ADD_TABLE_TEST(refuses_a_hostile_archive, refusals);
}
