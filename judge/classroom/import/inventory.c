/* Lists folders and archives, and unpacks the files that are wanted. */
#include "classroom/import/inventory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "classroom/import/filename.h"
#include "codec/charset.h"
#include "codec/name_code_page.h"
#include "codec/unpacker.h"
#include "package/clutter.h"

#define UNPACK_QUOTA_BYTES (64 * MIB)

enum {
    UNPACK_QUOTA_FILES = 2000,
    MOST_NAME_BYTES = 1024,
    ENTRY_COST_BYTES = 1024, /* so that empty files, which may take no item, are not free */
};

struct inventory_builder {
    struct inventory *inventory;
    struct listing_room *room;
    struct listing_room given; /* for messages */
};

struct unpack_quota unpack_quota_full(void)
{
    return (struct unpack_quota){UNPACK_QUOTA_BYTES, UNPACK_QUOTA_FILES, UNPACK_QUOTA_BYTES,
                                 UNPACK_QUOTA_FILES};
}

static void item_release(struct inventory_item *item)
{
    free(item->name);
    free(item->path);
    free(item->fault);
}

void inventory_release(struct inventory *inventory)
{
    ARRAY_EACH (item, &inventory->items)
        item_release(item);
    ARRAY_RELEASE(&inventory->items);
    replace_take(&inventory->archive, NULL);
}

static const char *fault_of_mode(mode_t mode)
{
    if (S_ISLNK(mode))
        return "is a link";
    return S_ISREG(mode) || S_ISDIR(mode) ? NULL : "is not a file or a folder";
}

/* Adds an item with a name that is not decoded yet. All that lies in one folder of clutter becomes
 * one item, so that a repository's history takes no memory. */
static int add_item(const struct inventory_builder *listing, const char *name,
                    struct inventory_item item, struct error *error)
{
    struct inventory *inventory = listing->inventory;
    size_t clutter = filename_climbs(name) ? 0 : filename_clutter_length(name);
    item.name =
        xstrndup(name, clutter > 0 && clutter < MOST_NAME_BYTES ? clutter : MOST_NAME_BYTES);
    item.is_folder |= clutter > 0 && name[clutter] != '\0';
    if (strlen(name) > MOST_NAME_BYTES)
        replace_take(&item.fault, xasprintf("has a name of more than %d bytes", MOST_NAME_BYTES));
    if (clutter > 0 && inventory->items.count > 0 &&
        text_equal(ARRAY_LAST(&inventory->items)->name, item.name)) {
        item_release(&item);
        return 0;
    }
    ARRAY_PUSH(&inventory->items, item);
    if (--listing->room->items < 0)
        return error_input(error, "holds more than %" PRId64 " files and folders",
                           listing->given.items);
    return 0;
}

static int list_folder(const struct inventory_builder *listing, const char *path,
                       const char *prefix, const struct strlist *names, struct error *error);

static int list_child(const struct inventory_builder *listing, const char *path, const char *name,
                      struct error *error)
{
    struct inventory_item item = {0};
    struct stat status;
    AUTO(strlist) children = {0};
    AUTO(error) unreadable = {0};
    if (lstat(path, &status) < 0) {
        item.fault = xasprintf("cannot be read: %s", strerror(errno));
        return add_item(listing, name, item, error);
    }
    item.fault = xstrdup(fault_of_mode(status.st_mode));
    item.is_folder = S_ISDIR(status.st_mode);
    if (S_ISREG(status.st_mode))
        item.path = xstrdup(path);
    if (item.is_folder && strlen(name) <= MOST_NAME_BYTES && filename_kind(name) != FILE_CLUTTER &&
        tree_list(path, &children, &unreadable) < 0)
        item.fault = xasprintf("cannot be read: %s", strerror(unreadable.code));
    if (add_item(listing, name, item, error) < 0)
        return -1;
    return list_folder(listing, path, name, &children, error);
}

static int list_folder(const struct inventory_builder *listing, const char *path,
                       const char *prefix, const struct strlist *names, struct error *error)
{
    ARRAY_EACH (child, names) {
        AUTO_FREE char *child_path = path_join(path, *child);
        AUTO_FREE char *name = path_join(prefix, *child);
        if (list_child(listing, child_path, name, error) < 0)
            return -1;
    }
    return 0;
}

static int list_archive(const struct inventory_builder *listing, struct unpacker *unpacker,
                        struct error *error)
{
    const struct packed_entry *entry = &unpacker->entry;
    int status;
    for (size_t position = 0; (status = unpacker_next(unpacker, error)) > 0; position++) {
        int64_t *bytes = &listing->room->bytes;
        int64_t size = unpacker->is_zip ? 0 : entry->size;
        *bytes = size < 0 || size > *bytes ? -1 : *bytes - size - ENTRY_COST_BYTES;
        if (*bytes < 0)
            return error_input(error, "unpacks to more than %lld MiB", listing->given.bytes / MIB);
        struct inventory_item item = {
            .fault = xstrdup(fault_of_mode(entry->original ? S_IFLNK : entry->mode)),
            .is_folder = S_ISDIR(entry->mode),
            .size = entry->size,
            .position = position,
        };
        if (entry->encrypted)
            replace_take(&item.fault, xstrdup("needs a password"));
        if (!entry->name)
            replace_take(&item.fault, xstrdup("has a name that cannot be read"));
        if (add_item(listing, entry->name ? entry->name : "?", item, error) < 0)
            return -1;
    }
    return status;
}

/* Backslashes can be told from the second bytes of wide characters only after decoding. */
static void tidy_name(struct inventory_item *item, const char *decoded, bool packed)
{
    const char *separators = packed ? "/\\" : "/";
    AUTO(strlist) parts = {0};
    struct buffer name = {0};
    strlist_split(&parts, decoded, separators);
    ARRAY_EACH (part, &parts) {
        if (!text_equal(*part, "."))
            buffer_printf(&name, "%s%s", name.length || strspn(decoded, separators) ? "/" : "",
                          *part);
    }
    item->is_folder |= packed && text_ends_with(decoded, "\\");
    item->name = buffer_take(&name);
}

static void decode_names(struct inventory *inventory)
{
    AUTO(strlist) names = {0};
    ARRAY_EACH (item, &inventory->items)
        strlist_add_take(&names, TAKE(item->name));
    name_code_page_decode(&names);
    size_t kept = 0;
    for (size_t i = 0; i < names.count; i++) {
        struct inventory_item item = inventory->items.items[i];
        tidy_name(&item, names.items[i], inventory->archive != NULL);
        replace_take(&names.items[i], NULL);
        if (*item.name || !item.is_folder)
            inventory->items.items[kept++] = item;
        else
            item_release(&item); /* the root itself */
    }
    inventory->items.count = kept;
}

int inventory_read(struct inventory *inventory, const char *path, struct listing_room *room,
                   struct error *error)
{
    *inventory = (struct inventory){0};
    const struct inventory_builder listing = {inventory, room, *room};
    if (path_is_folder(path)) {
        AUTO(strlist) names = {0};
        if (tree_list(path, &names, error) < 0)
            return error_blame(error, ERROR_INPUT);
        if (list_folder(&listing, path, "", &names, error) < 0)
            return error_wrap(error, "%s", path);
    } else {
        inventory->archive = xstrdup(path);
        AUTO(unpacker) unpacker;
        if (unpacker_init(&unpacker, path, error) < 0)
            return -1;
        if (list_archive(&listing, &unpacker, error) < 0)
            return error_wrap(error, "%s", path);
    }
    decode_names(inventory);
    return 0;
}

int scratch_file_create(const struct workspace *scratch, char **path, struct error *error)
{
    AUTO_FREE char *name = path_join(scratch->path, "XXXXXX");
    int fd = mkostemp(name, O_CLOEXEC);
    if (fd < 0)
        return error_errno(error, "cannot create a file in %s", scratch->path);
    replace_take(path, TAKE(name));
    return fd;
}

void inventory_item_want(struct inventory_item *item, const char *name, struct unpack_quota *quota)
{
    bool may_hold_code = filename_may_hold_code(name);
    item->is_data = !may_hold_code && !filename_climbs(name) && !clutter_is_path(name);
    if (may_hold_code || item->is_data)
        item->quota = quota;
}

/* Returns whether the item's owner has room for it. */
static bool charge(struct inventory_item *item, int64_t bytes)
{
    int64_t *files_left = item->is_data ? &item->quota->data_files : &item->quota->files;
    int64_t *bytes_left = item->is_data ? &item->quota->data_bytes : &item->quota->bytes;
    if (*files_left == 0)
        item->fault = xasprintf("is past the limit of %d files", UNPACK_QUOTA_FILES);
    else if (bytes < 0 || bytes > *bytes_left)
        item->fault =
            xasprintf("would unpack past the limit of %lld MiB", UNPACK_QUOTA_BYTES / MIB);
    if (item->fault) {
        replace_take(&item->path, NULL);
        return false;
    }
    --*files_left;
    *bytes_left -= bytes;
    return true;
}

static int unpack_item(struct inventory_item *item, struct unpacker *unpacker,
                       const struct workspace *scratch, struct error *error)
{
    if (!charge(item, unpacker->entry.size))
        return 0;
    AUTO_CLOSE int fd = scratch_file_create(scratch, &item->path, error);
    if (fd < 0)
        return -1;
    if (unpacker_save(unpacker, fd, error) == 0)
        return 0;
    if (error->kind != ERROR_INPUT)
        return error_wrap(error, "%s", scratch->path);
    error_release(error);
    unlink(item->path);
    replace_take(&item->path, NULL);
    item->fault = xstrdup("is damaged, or packed in a way that is not known");
    return 0;
}

static bool is_wanted(const struct inventory_item *item)
{
    return item->quota && !item->fault && !item->is_folder;
}

static int fetch_packed(struct inventory *inventory, const struct workspace *scratch,
                        struct error *error)
{
    AUTO(unpacker) unpacker;
    if (unpacker_init(&unpacker, inventory->archive, error) < 0)
        return -1;
    size_t entries_read = 0;
    ARRAY_EACH (item, &inventory->items) {
        if (!is_wanted(item))
            continue;
        for (; entries_read <= item->position; entries_read++) {
            int status = unpacker_next(&unpacker, error);
            if (status == 0)
                return error_input(error, "%s: changed while it was read", inventory->archive);
            if (status < 0)
                return error_wrap(error, "%s", inventory->archive);
        }
        if (unpack_item(item, &unpacker, scratch, error) < 0)
            return -1;
    }
    return 0;
}

int inventory_fetch(struct inventory *inventory, const struct workspace *scratch,
                    struct error *error)
{
    if (inventory->archive)
        return fetch_packed(inventory, scratch, error);
    ARRAY_EACH (item, &inventory->items) {
        if (is_wanted(item))
            charge(item, 0);
    }
    return 0;
}

void inventory_item_hand_over(struct inventory_item *item, const char *name,
                              struct attempt *attempt)
{
    AUTO_FREE char *composed = charset_composed(*name ? name : item->name);
    if (filename_climbs(name)) {
        replace_take(&item->fault, xstrdup("leads out of the archive"));
    } else if (filename_is_leftover(name)) {
        if (!attempt->ignored || filename_kind(name) == FILE_BUILT)
            replace_take(&attempt->ignored, xstrdup(composed));
        if (!item->quota || item->fault)
            return;
    }
    if (item->fault || !item->quota)
        replace_take(&item->path, NULL);
    if (item->fault || !item->is_folder)
        ARRAY_PUSH(&attempt->files, {TAKE(composed), TAKE(item->path), TAKE(item->fault)});
}
