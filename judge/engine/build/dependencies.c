/* Writes and checks notes of dependencies. A note's first line is a digest of the files' stamps,
 * and each further line is a path. */
#include "engine/build/dependencies.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "codec/depfile.h"

enum {
    MOST_LIST_BYTES = 16 << 20
};

struct stamp dependencies_stamp(struct engine_shared *shared, const char *path)
{
    pthread_mutex_lock(&shared->dependencies_lock);
    const struct stamp stamp = stamps_get(&shared->dependencies, path);
    pthread_mutex_unlock(&shared->dependencies_lock);
    return stamp;
}

int dependencies_read_lists(int scratch, struct strlist *paths, struct error *error)
{
    AUTO(strlist) names = {0};
    AUTO(buffer) text = {0};
    if (tree_list_at(scratch, ".", &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        if (!text_equal(path_extension(*name), ".d"))
            continue;
        AUTO_CLOSE int list = file_open_at(scratch, *name, O_NOFOLLOW, error);
        if (list < 0 || fd_read_up_to(list, MOST_LIST_BYTES, &text, error) < 0)
            return -1;
        buffer_append_char(&text, '\n');
        if (text.length > MOST_LIST_BYTES)
            return error_system(error, "the list of files that the compiler read is too long");
    }
    depfile_parse(buffer_text(&text), paths);
    return 0;
}

/* Returns the digest, which is empty if the note cannot be read, or null if there is no note. */
static char *read_note(const char *folder, struct strlist *paths)
{
    AUTO_FREE char *path = path_join(folder, DEPENDENCIES_NOTE);
    AUTO(buffer) text = {0};
    AUTO(error) fault = {0};
    if (file_read(path, SIZE_MAX - 1, &text, &fault) < 0)
        return fault.code == ENOENT ? NULL : xstrdup("");
    size_t length = strcspn(buffer_text(&text), "\n");
    if (paths)
        strlist_split(paths, buffer_text(&text) + length, "\n");
    return xstrndup(buffer_text(&text), length);
}

void dependencies_read_note(const char *folder, struct strlist *paths)
{
    if (folder)
        free(read_note(folder, paths));
}

void dependencies_hash(struct hasher *hasher, const char *folder)
{
    AUTO_FREE char *digest = read_note(folder, NULL);
    hasher_add_text(hasher, digest);
}

/* Of a file that changed since START_NS, nobody can tell which version the compiler read. The
 * digest is then one that no later look will give. */
static struct digest digest_stamps(struct engine_shared *shared, const struct strlist *paths,
                                   int64_t start_ns)
{
    struct hasher *hasher = hasher_new();
    ARRAY_EACH (path, paths) {
        const struct stamp stamp = dependencies_stamp(shared, *path);
        hasher_add_text(hasher, *path);
        hasher_add(hasher, &stamp, sizeof stamp);
        if (stamp_is_since(&stamp, start_ns))
            hasher_add_integer(hasher, clock_epoch_ns());
    }
    return hasher_finish(hasher);
}

char *dependencies_make_note(struct engine_shared *shared, const struct strlist *paths,
                             int64_t start_ns)
{
    if (paths->count == 0)
        return NULL;
    AUTO_FREE char *lines = strlist_join(paths, "\n");
    return xasprintf("%s\n%s\n", digest_stamps(shared, paths, start_ns).hex, lines);
}

/* Sets *NOW to the digest that the note of FOLDER should have. */
static bool is_stale(struct engine_shared *shared, const char *folder, struct digest *now)
{
    AUTO(strlist) paths = {0};
    AUTO_FREE char *noted = read_note(folder, &paths);
    *now = digest_stamps(shared, &paths, INT64_MAX);
    return noted && !text_equal(noted, now->hex);
}

static bool look_up(struct engine_shared *shared, const struct digest *key,
                    struct cached_folder *found)
{
    bool is_there = cache_find_folder(shared->cache, key, found);
    shared->folder_lookups++;
    return is_there;
}

bool dependencies_find_folder(struct engine_shared *shared, struct digest *key,
                              struct cached_folder *found)
{
    for (bool discarded = false; look_up(shared, key, found); discarded = !discarded) {
        struct digest now;
        if (!is_stale(shared, found->path, &now))
            return true;
        cached_folder_release(found);
        if (!discarded) {
            cache_discard_folder(shared->cache, key);
            continue;
        }

        /* Somebody is still using the stale folder, so its successor needs another key. */
        struct hasher *hasher = hasher_new();
        hasher_add_text(hasher, key->hex);
        hasher_add_text(hasher, now.hex);
        *key = hasher_finish(hasher);
    }
    return false;
}
