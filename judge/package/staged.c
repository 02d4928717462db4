/* Copies or packs a staged folder. */
#include "package/staged.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "codec/zip_writer.h"

static int refuse_path(const char *path, struct error *error)
{
    return errno == EEXIST
               ? error_input(error, "%s already exists; remove it, or give another with -o", path)
               : error_input_errno(error, "cannot create %s", path);
}

int staged_check_path(const char *path, struct error *error)
{
    struct stat status;
    if (lstat(path, &status) == 0)
        errno = EEXIST;
    return errno == ENOENT ? 0 : refuse_path(path, error);
}

int staged_publish_zip(const char *folder, const char *path, bool lists_folders,
                       struct error *error)
{
    AUTO_CLOSE int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return refuse_path(path, error);
    if (zip_write_folder(folder, fd, lists_folders, error) == 0)
        return 0;
    unlink(path);
    return -1;
}

/* tree_copy leaves them out. */
static int copy_links(const char *from, const char *to, struct error *error)
{
    AUTO(strlist) names = {0};
    if (tree_list(from, &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        AUTO_FREE char *original = path_join(from, *name);
        AUTO_FREE char *copy = path_join(to, *name);
        AUTO_FREE char *target = path_read_link(original);
        if (target) {
            if (symlink(target, copy) < 0)
                return error_errno(error, "cannot make the link %s", copy);
        } else if (path_is_folder(original) && copy_links(original, copy, error) < 0) {
            return -1;
        }
    }
    return 0;
}

int staged_publish_folder(const char *folder, const char *path, struct error *error)
{
    if (mkdir(path, 0777) < 0)
        return refuse_path(path, error);
    AUTO_CLOSE int from = tree_open_at(AT_FDCWD, folder, error);
    AUTO_CLOSE int to = from < 0 ? -1 : tree_open_at(AT_FDCWD, path, error);
    if (to >= 0 && tree_copy(from, to, error) == 0 && copy_links(folder, path, error) == 0)
        return 0;
    AUTO(error) left_over = {0};
    return tree_remove_at(AT_FDCWD, path, &left_over) < 0
               ? error_wrap(error, "%s is incomplete", path)
               : -1;
}
