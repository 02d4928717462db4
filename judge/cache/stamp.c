/* Takes and hashes the stamps of files and trees. */
#include "cache/stamp.h"

#include <dirent.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"

#define COARSEST_TICK_NS (2 * NS_PER_SECOND) /* that of FAT */
#define KERNEL_TICK_NS (10 * NS_PER_MS)      /* at the least frequency that Linux is built with */

int64_t stamp_clock_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return timespec_to_ns(now);
}

/* The latest time at which a change could have been given this stamp. */
static int64_t end_of_tick_ns(const struct stamp *stamp)
{
    bool in_whole_seconds = stamp->changed_ns % NS_PER_SECOND == 0;
    return stamp->changed_ns + (in_whole_seconds ? COARSEST_TICK_NS : 0);
}

/* A time in the future is that of another machine's clock, and says nothing about ours. */
bool stamp_is_since(const struct stamp *stamp, int64_t start_ns)
{
    return end_of_tick_ns(stamp) >= start_ns &&
           stamp->changed_ns <= stamp_clock_ns() + KERNEL_TICK_NS;
}

struct stamp stamp_take(const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return (struct stamp){0};
    const struct stamp stamp = {(int64_t)status.st_ino, status.st_size,
                                timespec_to_ns(status.st_ctim)};
    const struct timespec pause = ns_to_timespec(NS_PER_MS);
    while (stamp_is_since(&stamp, stamp_clock_ns()))
        nanosleep(&pause, NULL);
    return stamp;
}

bool stamp_equal(const struct stamp *a, const struct stamp *b)
{
    return a->inode == b->inode && a->size == b->size && a->changed_ns == b->changed_ns;
}

void stamp_hash_file(struct hasher *hasher, const char *path)
{
    const struct stamp stamp = path ? stamp_take(path) : (struct stamp){0};
    hasher_add_text(hasher, path);
    hasher_add(hasher, &stamp, sizeof stamp);
}

struct stamp_walk {
    struct hasher *hasher;
    bool with_stamps;
    struct map entered; /* the folders, by device and inode, since links may lead in a circle */
};

static int is_wanted(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return *name != '.' && !text_ends_with(name, "~") && !text_equal(name, "__pycache__");
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool enter(struct stamp_walk *walk, const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0 || !S_ISDIR(status.st_mode))
        return false;
    AUTO_FREE char *key = xasprintf("%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    bool is_new = !map_get(&walk->entered, key, NULL);
    map_put(&walk->entered, key, 0);
    return is_new;
}

static void visit(struct stamp_walk *walk, const char *path, bool may_be_folder)
{
    if (walk->with_stamps)
        stamp_hash_file(walk->hasher, path);
    else
        hasher_add_text(walk->hasher, path);
    if (!may_be_folder || !enter(walk, path))
        return;

    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_wanted, compare_names);
    for (int i = 0; i < count; i++) {
        AUTO_FREE char *below = path_join(path, entries[i]->d_name);
        visit(walk, below, entries[i]->d_type != DT_REG);
        free(entries[i]);
    }
    free(entries);
}

static void hash_walk(struct hasher *hasher, const char *path, bool with_stamps)
{
    struct stamp_walk walk = {.hasher = hasher, .with_stamps = with_stamps};
    visit(&walk, path, true);
    map_release(&walk.entered);
}

void stamp_hash_tree(struct hasher *hasher, const char *path)
{
    hash_walk(hasher, path, true);
}

void stamp_hash_names(struct hasher *hasher, const char *path)
{
    hash_walk(hasher, path, false);
}

void stamps_put(struct stamps *stamps, const char *path, struct stamp stamp)
{
    size_t index = stamps->files.count;
    if (!map_get(&stamps->index, path, &index)) {
        map_put(&stamps->index, path, index);
        ARRAY_PUSH(&stamps->files, {.path = xstrdup(path)});
    }
    stamps->files.items[index].stamp = stamp;
}

struct stamp stamps_get(struct stamps *stamps, const char *path)
{
    size_t index = stamps->files.count;
    if (!map_get(&stamps->index, path, &index))
        stamps_put(stamps, path, stamp_take(path));
    return stamps->files.items[index].stamp;
}

const char *stamps_find_change(const struct stamps *stamps)
{
    ARRAY_EACH (file, &stamps->files) {
        const struct stamp now = stamp_take(file->path);
        if (!stamp_equal(&now, &file->stamp))
            return file->path;
    }
    return NULL;
}

void stamps_release(struct stamps *stamps)
{
    ARRAY_EACH (file, &stamps->files)
        free(file->path);
    ARRAY_RELEASE(&stamps->files);
    map_release(&stamps->index);
    *stamps = (struct stamps){0};
}
