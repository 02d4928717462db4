/* Packs a folder with libarchive. */
#include "codec/zip_writer.h"

#include <locale.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "codec/libarchive.h"

static int failed(struct archive *zip, struct error *error)
{
    const char *cause = libarchive.error_string(zip);
    return error_system(error, "cannot write the zip file: %s", cause ? cause : "it failed");
}

static int add_file(struct archive *zip, const char *name, const char *path,
                    const struct stat *status, struct error *error)
{
    AUTO_CLOSE int fd = file_open(path, error);
    if (fd < 0)
        return -1;
    struct archive_entry *entry = libarchive.entry_new();
    libarchive.entry_set_pathname(entry, name);
    libarchive.entry_set_mode(entry, status->st_mode);
    libarchive.entry_set_size(entry, status->st_size);
    libarchive.entry_set_mtime(entry, status->st_mtime, 0);
    int code = libarchive.write_header(zip, entry);
    libarchive.entry_free(entry);
    if (code < ARCHIVE_WARN)
        return failed(zip, error);
    AUTO_FREE char *chunk = xmalloc(CHUNK_BYTES);
    for (ssize_t count; (count = fd_read_full(fd, chunk, CHUNK_BYTES)) != 0;) {
        if (count < 0)
            return error_errno(error, "cannot read %s", path);
        if (libarchive.write_data(zip, chunk, (size_t)count) != count)
            return failed(zip, error);
    }
    return 0;
}

static int add_folder(struct archive *zip, const char *prefix, const char *folder,
                      struct error *error)
{
    AUTO(strlist) names = {0};
    if (tree_list(folder, &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        AUTO_FREE char *inner = path_join(prefix, *name);
        AUTO_FREE char *path = path_join(folder, *name);
        struct stat status;
        if (lstat(path, &status) < 0)
            return error_errno(error, "cannot look at %s", path);
        if (S_ISDIR(status.st_mode) ? add_folder(zip, inner, path, error) < 0
                                    : add_file(zip, inner, path, &status, error) < 0)
            return -1;
    }
    return 0;
}

static int write_zip(struct archive *zip, const char *folder, int fd, struct error *error)
{
    if (libarchive.write_set_format_zip(zip) != ARCHIVE_OK ||
        libarchive.write_open_fd(zip, fd) != ARCHIVE_OK)
        return failed(zip, error);
    if (add_folder(zip, "", folder, error) < 0)
        return -1;
    return libarchive.write_close(zip) == ARCHIVE_OK ? 0 : failed(zip, error);
}

int zip_write_folder(const char *folder, int fd, struct error *error)
{
    if (libarchive_load(error) < 0)
        return -1;
    /* libarchive marks a name as UTF-8 only if that is the thread's locale. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t usual = uselocale(utf8);
    struct archive *zip = libarchive.write_new();
    int status = write_zip(zip, folder, fd, error);
    libarchive.write_free(zip);
    uselocale(usual);
    if (utf8)
        freelocale(utf8);
    return status;
}
