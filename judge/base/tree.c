/* Walking folders by descriptor. */
#include "base/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

static int open_subfolder(int folder, const char *name)
{
    return openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

int tree_list_at(int folder, const char *path, struct strlist *names, struct error *error)
{
    AUTO_CLOSE int fd = openat(folder, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *stream = fd < 0 ? NULL : fdopendir(fd);
    if (!stream)
        return error_errno(error, "%s", path);
    fd_take(&fd);

    const struct dirent *entry;
    while (errno = 0, (entry = readdir(stream))) {
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            strlist_add(names, entry->d_name);
    }
    int status = errno ? error_errno(error, "%s", path) : 0;
    closedir(stream);
    strlist_sort(names);
    return status;
}

int tree_list(const char *path, struct strlist *names, struct error *error)
{
    return tree_list_at(AT_FDCWD, path, names, error);
}

int tree_make_folders_at(int folder, const char *path, mode_t mode, struct error *error)
{
    int status = mkdirat(folder, path, mode);
    if (status < 0 && errno == ENOENT) {
        AUTO_FREE char *parent = path_parent(path);
        if (!text_equal(parent, path) && tree_make_folders_at(folder, parent, mode, error) < 0)
            return -1;
        status = mkdirat(folder, path, mode);
    }
    if (status == 0)
        fchmodat(folder, path, mode, 0); /* some file systems have no modes */
    return status < 0 && errno != EEXIST ? error_errno(error, "cannot create %s", path) : 0;
}

int tree_open_at(int folder, const char *path, struct error *error)
{
    int fd = open_subfolder(folder, path);
    return fd < 0 ? error_errno(error, "%s", path) : fd;
}

int tree_create_at(int folder, const char *path, mode_t mode, struct error *error)
{
    if (tree_make_folders_at(folder, path, mode, error) < 0)
        return -1;
    return tree_open_at(folder, path, error);
}

/* Empties the folder NAME by removing its files and moving its subfolders up into TOP. Removal
 * thus needs no recursion, and a tree of any depth takes two descriptors. */
static int hoist_contents(int top, const char *name, uint64_t *serial, struct error *error)
{
    fchmodat(top, name, 0700, 0);
    AUTO_CLOSE int folder = open_subfolder(top, name);
    if (folder < 0)
        return error_errno(error, "cannot remove %s", name);
    AUTO(strlist) children = {0};
    if (tree_list_at(folder, ".", &children, error) < 0)
        return -1;

    ARRAY_EACH (child, &children) {
        if (unlinkat(folder, *child, 0) == 0 || errno == ENOENT)
            continue;
        if (errno != EISDIR)
            return error_errno(error, "cannot remove %s", *child);
        fchmodat(folder, *child, 0700, 0);
        int status;
        do {
            AUTO_FREE char *spare = xasprintf(".removed-%llu", (unsigned long long)(*serial)++);
            status = renameat(folder, *child, top, spare);
        } while (status < 0 && (errno == ENOTEMPTY || errno == EEXIST || errno == ENOTDIR));
        if (status < 0)
            return error_errno(error, "cannot remove %s", *child);
    }
    return 0;
}

int tree_empty(int folder, struct error *error)
{
    for (uint64_t serial = 0;;) {
        AUTO(strlist) names = {0};
        if (tree_list_at(folder, ".", &names, error) < 0)
            return -1;
        if (names.count == 0)
            return 0;
        ARRAY_EACH (name, &names) {
            if (unlinkat(folder, *name, 0) == 0 || errno == ENOENT)
                continue;
            if (errno == EISDIR && hoist_contents(folder, *name, &serial, error) < 0)
                return -1;
            if (unlinkat(folder, *name, AT_REMOVEDIR) < 0 && errno != ENOENT)
                return error_errno(error, "cannot remove %s", *name);
        }
    }
}

int tree_remove_at(int folder, const char *path, struct error *error)
{
    if (unlinkat(folder, path, 0) == 0 || errno == ENOENT)
        return 0;
    if (errno != EISDIR)
        return error_errno(error, "cannot remove %s", path);
    fchmodat(folder, path, 0700, 0);
    AUTO_CLOSE int top = open_subfolder(folder, path);
    if (top >= 0 && tree_empty(top, error) < 0)
        return error_wrap(error, "%s", path);
    if (unlinkat(folder, path, AT_REMOVEDIR) < 0 && errno != ENOENT)
        return error_errno(error, "cannot remove %s", path);
    return 0;
}

static int copy_file(int from, int to, const char *name, mode_t mode, struct error *error)
{
    AUTO_CLOSE int source = file_open_at(from, name, O_NOFOLLOW, error);
    if (source < 0)
        return -1;
    AUTO_CLOSE int copy = file_create_at(to, name, mode & S_IXUSR ? 0755 : 0644, error);
    if (copy < 0)
        return -1;
    if (fd_copy(source, copy, error) < 0 || file_close_written(&copy, mode, error) < 0)
        return error_wrap(error, "%s", name);
    return 0;
}

static int copy_folder(int from, int to, int depth, struct error *error)
{
    if (depth > TREE_MAX_DEPTH)
        return error_system(error, "folders are nested more than %d deep", TREE_MAX_DEPTH);
    AUTO(strlist) names = {0};
    if (tree_list_at(from, ".", &names, error) < 0)
        return -1;

    ARRAY_EACH (name, &names) {
        struct stat status;
        if (fstatat(from, *name, &status, AT_SYMLINK_NOFOLLOW) < 0)
            return error_errno(error, "%s", *name);
        if (S_ISREG(status.st_mode) && copy_file(from, to, *name, status.st_mode, error) < 0)
            return -1;
        if (!S_ISDIR(status.st_mode))
            continue;
        AUTO_CLOSE int source = tree_open_at(from, *name, error);
        AUTO_CLOSE int copy = source < 0 ? -1 : tree_create_at(to, *name, 0755, error);
        if (copy < 0 || copy_folder(source, copy, depth + 1, error) < 0)
            return -1;
    }
    return 0;
}

int tree_copy(int from, int to, struct error *error)
{
    return copy_folder(from, to, 0, error);
}

static int set_owner(int folder, uid_t user, gid_t group, int depth, struct error *error)
{
    AUTO(strlist) names = {0};
    if (tree_list_at(folder, ".", &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        if (fchownat(folder, *name, user, group, AT_SYMLINK_NOFOLLOW) < 0)
            return error_errno(error, "cannot change the owner of %s", *name);
        AUTO_CLOSE int subfolder = depth < TREE_MAX_DEPTH ? open_subfolder(folder, *name) : -1;
        if (subfolder >= 0 && set_owner(subfolder, user, group, depth + 1, error) < 0)
            return -1;
    }
    return 0;
}

int tree_set_owner(int folder, uid_t user, gid_t group, struct error *error)
{
    return set_owner(folder, user, group, 0, error);
}

/* FOLDER may have been opened with O_PATH, which fchmod does not take. */
static void open_up(int folder)
{
    const mode_t needed = S_IRUSR | S_IXUSR;
    struct stat status;
    if (fstat(folder, &status) < 0 || (status.st_mode & needed) == needed)
        return;
    AUTO_FREE char *path = xasprintf("/proc/self/fd/%d", folder);
    chmod(path, (status.st_mode & ALLPERMS) | needed);
}

static void measure_folder(int folder, int depth, struct tree_usage *usage)
{
    open_up(folder);
    AUTO(strlist) names = {0};
    AUTO(error) error = {0};
    if (depth > TREE_MAX_DEPTH || tree_list_at(folder, ".", &names, &error) < 0)
        usage->incomplete |= error.code != ENOENT;

    /* The tree may change under us, so an entry that has gone is no fault. */
    ARRAY_EACH (name, &names) {
        struct stat status;
        usage->entries++;
        if (fstatat(folder, *name, &status, AT_SYMLINK_NOFOLLOW) < 0) {
            usage->incomplete |= errno == EACCES;
        } else if (S_ISDIR(status.st_mode)) {
            AUTO_CLOSE int subfolder =
                openat(folder, *name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
            if (subfolder >= 0)
                measure_folder(subfolder, depth + 1, usage);
            else
                usage->incomplete |= errno == EACCES;
        } else if (__builtin_add_overflow(usage->bytes, status.st_size, &usage->bytes)) {
            usage->bytes = INT64_MAX;
        }
    }
}

struct tree_usage tree_measure(int folder)
{
    struct tree_usage usage = {0};
    measure_folder(folder, 0, &usage);
    return usage;
}
