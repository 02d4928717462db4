/* Plans the new root as a list of links and bind mounts, and then builds it. */
#include "sandbox/init/mounts.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "sandbox/init/temporary.h"
#include "sandbox/kernel.h"

/* The new root is built on top of this folder. Any would do, since every source is opened first. */
#define BUILDING_SITE "/dev"

enum {
    MOST_LINKS = 40
};

const char *const harmless_devices[] = {"/dev/null",   "/dev/zero",    "/dev/full",
                                        "/dev/random", "/dev/urandom", NULL};

static const char *const stream_links[][2] = {
    {"/dev/fd", "/proc/self/fd"},
    {"/dev/stdin", "/proc/self/fd/0"},
    {"/dev/stdout", "/proc/self/fd/1"},
    {"/dev/stderr", "/proc/self/fd/2"},
};

struct mount_entry {
    char *path;   /* absolute, with no link above it */
    char *target; /* of a link; null for a bind mount */
    int source;   /* of a bind mount */
};

struct mount_plan {
    ARRAY(struct mount_entry) entries;
};

static void mount_plan_release(struct mount_plan *plan)
{
    ARRAY_EACH (entry, &plan->entries) {
        free(entry->path);
        free(entry->target);
        fd_close(&entry->source);
    }
    ARRAY_RELEASE(&plan->entries);
}

static char *read_link(const char *path)
{
    AUTO_FREE char *target = xmalloc(PATH_MAX);
    ssize_t length = readlink(path, target, PATH_MAX);
    return length < 0 ? NULL : xstrndup(target, (size_t)length);
}

/* Walks PATH from *PLACE as the kernel would, and plans a copy of each link on the way. */
static bool follow(struct mount_plan *plan, char **place, const char *path, int *links_left)
{
    if (path[0] == '/')
        replace_take(place, xstrdup("/"));
    AUTO(strlist) names = {0};
    strlist_split(&names, path, "/");
    ARRAY_EACH (name, &names) {
        if (text_equal(*name, "."))
            continue;
        if (text_equal(*name, "..")) {
            replace_take(place, path_parent(*place));
            continue;
        }
        char *next = path_join(*place, *name);
        char *target = read_link(next);
        if (!target) {
            replace_take(place, next);
            continue;
        }
        ARRAY_PUSH(&plan->entries, {.path = next, .target = target, .source = -1});
        if ((*links_left)-- == 0 || !follow(plan, place, target, links_left))
            return false;
    }
    return true;
}

static int plan_path(struct mount_plan *plan, const char *path, struct error *error)
{
    AUTO_FREE char *place = xstrdup("/");
    int links_left = MOST_LINKS;
    if (!follow(plan, &place, path, &links_left))
        return error_system(error, "%s: too many links", path);
    int source = open(place, O_PATH | O_CLOEXEC);
    if (source < 0)
        return errno == ENOENT || errno == ENOTDIR ? 0 : error_errno(error, "%s", path);
    ARRAY_PUSH(&plan->entries, {.path = TAKE(place), .source = source});
    return 0;
}

static int plan_mounts(struct mount_plan *plan, const struct strlist *visible, struct error *error)
{
    ARRAY_EACH (path, visible) {
        if (plan_path(plan, *path, error) < 0)
            return -1;
    }
    for (const char *const *device = harmless_devices; *device; device++) {
        if (plan_path(plan, *device, error) < 0)
            return -1;
    }
    for (size_t i = 0; i < COUNT_OF(stream_links); i++)
        ARRAY_PUSH(&plan->entries, {xstrdup(stream_links[i][0]), xstrdup(stream_links[i][1]), -1});
    return 0;
}

/* Whether ENTRY repeats an earlier one, or comes with a bind mount above it. */
static bool is_covered(const struct mount_plan *plan, const struct mount_entry *entry)
{
    ARRAY_EACH (other, &plan->entries) {
        if (text_equal(other->path, entry->path) ? other < entry
                                                 : path_within(entry->path, other->path))
            return true;
    }
    return false;
}

static int make_mount_point(const char *place, int source)
{
    struct stat status;
    if (fstat(source, &status) < 0)
        return -1;
    return S_ISDIR(status.st_mode) ? mkdir(place, 0755) : mknod(place, S_IFREG | 0644, 0);
}

/* SOURCE may be a link, which is then mounted itself. */
static int bind_at(const char *place, int source)
{
    AUTO_FREE char *path = xasprintf("/proc/self/fd/%d", source);
    return make_mount_point(place, source) < 0 ? -1
                                               : mount(path, place, NULL, MS_BIND | MS_REC, NULL);
}

/* The working folder is the new root. */
static int build_entry(const struct mount_entry *entry, struct error *error)
{
    const char *place = entry->path + 1;
    AUTO_FREE char *parent = path_parent(place);
    if (tree_make_folders_at(AT_FDCWD, parent, 0755, error) < 0)
        return -1;
    if (entry->target)
        return symlink(entry->target, place) < 0 ? error_errno(error, "%s", entry->path) : 0;
    if (bind_at(place, entry->source) < 0)
        return error_errno(error, "cannot mount %s in the sandbox", entry->path);
    return 0;
}

int mounts_enter_root(const struct strlist *visible, struct error *error)
{
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) < 0)
        return error_errno(error, "cannot mount in a user namespace");
    AUTO(mount_plan) plan = {0};
    if (plan_mounts(&plan, visible, error) < 0)
        return -1;

    if (mount("root", BUILDING_SITE, "tmpfs", MS_NODEV, "mode=755,size=1m") < 0 ||
        chdir(BUILDING_SITE) < 0)
        return error_errno(error, "cannot mount the sandbox's root");
    ARRAY_EACH (entry, &plan.entries) {
        if (!is_covered(&plan, entry) && build_entry(entry, error) < 0)
            return -1;
    }
    if (tree_make_folders_at(AT_FDCWD, "." SCRATCH_MOUNT_POINT, 0755, error) < 0)
        return -1;
    for (size_t i = 0; i < TEMPORARY_FOLDER_COUNT; i++) {
        if (tree_make_folders_at(AT_FDCWD, temporary_folders[i].path + 1, 0755, error) < 0)
            return -1;
    }
    if (mkdir("proc", 0755) < 0 ||
        mount("proc", "proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL) < 0)
        return error_errno(error, "cannot mount /proc in the sandbox");
    if (kernel_make_read_only(AT_FDCWD, ".", KERNEL_RECURSIVE) < 0)
        return error_errno(error, "cannot make the sandbox's root read-only");
    if (syscall(SYS_pivot_root, ".", ".") < 0 || umount2(".", MNT_DETACH) < 0 || chdir("/") < 0)
        return error_errno(error, "cannot enter the sandbox's root");
    return 0;
}

int mounts_uncover(int covered, const char *path, struct error *error)
{
    AUTO(strlist) names = {0};
    if (tree_list_at(covered, ".", &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        AUTO_FREE char *place = path_join(path, *name);
        AUTO_CLOSE int source = openat(covered, *name, O_PATH | O_NOFOLLOW | O_CLOEXEC);
        if (source < 0 || bind_at(place, source) < 0)
            return error_errno(error, "cannot mount %s in the sandbox", place);
    }
    return 0;
}
