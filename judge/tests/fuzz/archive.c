/* An archive unpacks within its folder and its allowance, to what it lists; or is an input
 * error. */
#include "codec/archive.h"

#include <sys/stat.h>

#include "base/tree.h"
#include "classroom/import/inventory.h"
#include "tests/fuzz/fuzz.h"

static const struct unpack_rules rules = {.most_bytes = MIB, .most_entries = 32};

static void check_unpacking(const char *path, const struct workspace *outer)
{
    AUTO_FREE char *folder = path_join(outer->path, "inner");
    REQUIRE(mkdir(folder, 0700) == 0);
    AUTO(error) refusal = {0};
    int status = unpack_archive(path, folder, &rules, &refusal);
    AUTO(strlist) beside = {0};
    REQUIRE_OK(tree_list(outer->path, &beside, &error));
    REQUIRE(beside.count == 1 && tree_measure(outer->fd).bytes <= rules.most_bytes);
    if (status < 0) {
        REQUIRE(blames_file(&refusal, path));
        return;
    }
    AUTO(strlist) names = {0};
    REQUIRE_OK(unpack_list(path, &rules, &names, &error));
    ARRAY_EACH (name, &names) {
        AUTO_FREE char *entry = path_join(folder, *name);
        AUTO_FREE char *resolved = realpath(entry, NULL);
        REQUIRE(resolved && path_within(resolved, folder));
    }
}

/* A class is read more leniently: one student's damaged file is no error. */
static void check_inventory(const char *path, const struct workspace *scratch)
{
    AUTO(inventory) inventory = {0};
    AUTO(error) refusal = {0};
    struct unpack_quota quota = {rules.most_bytes, (int64_t)rules.most_entries, rules.most_bytes,
                                 (int64_t)rules.most_entries};
    struct listing_room room = {quota.files, quota.bytes};
    int status = inventory_read(&inventory, path, &room, &refusal);
    ARRAY_EACH (item, &inventory.items)
        item->quota = &quota;
    if (status < 0 || inventory_fetch(&inventory, scratch, &refusal) < 0) {
        REQUIRE(blames_file(&refusal, path));
        return;
    }
    int64_t bytes = 0;
    ARRAY_EACH (item, &inventory.items) {
        REQUIRE(is_utf8(item->name) && (item->is_folder || !item->path != !item->fault));
        REQUIRE(!item->path || path_within(item->path, scratch->path));
        bytes += item->path ? file_size(item->path) : 0;
    }
    REQUIRE(bytes <= rules.most_bytes);
}

static void fuzz(struct buffer *input)
{
    AUTO(memory_file) file = memory_file_of(input);
    AUTO(workspace) scratch = {0};
    REQUIRE_OK(workspace_init(&scratch, NULL, &error));
    check_unpacking(file.path, &scratch);
    check_inventory(file.path, &scratch);
}
