/* Stamps of files and trees. */
#include "cache/stamp.h"

#include <unistd.h>

#include "tests/harness.h"

START_TEST(notices_each_of_many_quick_rewrites)
{
    for (int i = 0; i < 20; i++) {
        AUTO(stamps) stamps = {0};
        harness_write("file", "same");
        stamps_get(&stamps, "file");
        ck_assert_ptr_null(stamps_find_change(&stamps));
        harness_write("file", "same");
        ck_assert_str_eq(stamps_find_change(&stamps), "file");
    }
}
END_TEST

static struct digest digest_of(void (*hash)(struct hasher *, const char *))
{
    struct hasher *hasher = hasher_new();
    hash(hasher, "tree");
    return hasher_finish(hasher);
}

START_TEST(tells_an_edit_from_a_new_name)
{
    harness_write("tree/deep/a.h", "1");
    ck_assert_int_eq(symlink("..", "tree/deep/circle"), 0);
    const struct digest names = digest_of(stamp_hash_names);
    const struct digest stamps = digest_of(stamp_hash_tree);

    harness_write("tree/deep/a.h", "2");
    harness_write("tree/deep/.a.h.swp", "");
    const struct digest edited_names = digest_of(stamp_hash_names);
    const struct digest edited_stamps = digest_of(stamp_hash_tree);
    ck_assert_str_eq(edited_names.hex, names.hex);
    ck_assert_str_ne(edited_stamps.hex, stamps.hex);

    harness_write("tree/deep/b.h", "");
    const struct digest more_names = digest_of(stamp_hash_names);
    ck_assert_str_ne(more_names.hex, names.hex);
}
END_TEST

SUITE("cache/stamp")
{
    ADD_TEST(notices_each_of_many_quick_rewrites);
    ADD_TEST(tells_an_edit_from_a_new_name);
}
