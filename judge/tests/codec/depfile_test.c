/* Lists of dependencies as the tools write them. */
#include "codec/depfile.h"
#include "tests/harness.h"

static const struct {
    const char *text;
    const char *path; /* that must be found */
} lists[] = {
    {"a.o: a.c /usr/include/stdio.h \\\n ../lib/x.h\n", "/usr/include/stdio.h"},
    {"a.o: a.c \\\n ../lib/x.h\n", "../lib/x.h"},
    {"a.o: my\\ lib/x\\#1$$.h b.h", "my lib/x#1$.h"},
    {"a.o: back\\slash.h", "back\\slash.h"},
    {"program: \\\n  /opt/my lib/libx.a \\\n  /usr/lib/libc.a\n", "/opt/my lib/libx.a"},
    {"one.py\r\nmy lib/two.py\r\n", "my lib/two.py"},
    {"a.o: ends\\", "ends\\"},
};

START_TEST(finds_each_path)
{
    AUTO(strlist) paths = {0};
    depfile_parse(lists[_i].text, &paths);
    ck_assert(strlist_contains(&paths, lists[_i].path));
}
END_TEST

START_TEST(leaves_out_targets_and_repeats)
{
    AUTO(strlist) paths = {0};
    depfile_parse("program: \\\n x.a \\\n y.a \\\n x.a\n\nx.a:\n", &paths);
    AUTO_FREE char *all = strlist_join(&paths, "|");
    ck_assert_str_eq(all, "x.a|y.a");
}
END_TEST

SUITE("codec/depfile")
{
    ADD_TABLE_TEST(finds_each_path, lists);
    ADD_TEST(leaves_out_targets_and_repeats);
}
