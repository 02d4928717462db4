/* Packs files with libarchive. */
#include "codec/zip_writer.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "codec/libarchive.h"

static int failed(const struct zip_writer *zip, struct error *error)
{
    const char *cause = libarchive.error_string(zip->archive);
    return error_system(error, "cannot write the zip file: %s", cause ? cause : "it failed");
}

int zip_writer_init(struct zip_writer *zip, int fd, struct error *error)
{
    *zip = (struct zip_writer){0};
    if (libarchive_load(error) < 0)
        return -1;
    zip->locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    zip->archive = libarchive.write_new();
    if (libarchive.write_set_format_zip(zip->archive) != ARCHIVE_OK ||
        libarchive.write_open_fd(zip->archive, fd) != ARCHIVE_OK)
        return failed(zip, error);
    return 0;
}

void zip_writer_release(struct zip_writer *zip)
{
    if (zip->archive)
        libarchive.write_free(TAKE(zip->archive));
    if (zip->locale)
        freelocale(TAKE(zip->locale));
}

/* A time of 0 in STATUS is left unset. */
static int begin_file(struct zip_writer *zip, const char *name, const struct stat *status,
                      struct error *error)
{
    /* libarchive marks a name as UTF-8 only if that is the thread's locale. */
    locale_t usual = uselocale(zip->locale);
    struct archive_entry *entry = libarchive.entry_new();
    libarchive.entry_set_pathname(entry, name);
    libarchive.entry_set_mode(entry, status->st_mode);
    libarchive.entry_set_size(entry, status->st_size);
    if (status->st_mtime != 0)
        libarchive.entry_set_mtime(entry, status->st_mtime, 0);
    int code = libarchive.write_header(zip->archive, entry);
    libarchive.entry_free(entry);
    uselocale(usual);
    return code < ARCHIVE_WARN ? failed(zip, error) : 0;
}

static int add_bytes(struct zip_writer *zip, const char *bytes, size_t size, struct error *error)
{
    return libarchive.write_data(zip->archive, bytes, size) == (ssize_t)size ? 0
                                                                             : failed(zip, error);
}

int zip_writer_add(struct zip_writer *zip, const char *name, const struct buffer *contents,
                   struct error *error)
{
    const struct stat status = {.st_mode = S_IFREG | 0644, .st_size = (off_t)contents->length};
    if (begin_file(zip, name, &status, error) < 0)
        return -1;
    return add_bytes(zip, buffer_text(contents), contents->length, error);
}

int zip_writer_finish(struct zip_writer *zip, struct error *error)
{
    return libarchive.write_close(zip->archive) == ARCHIVE_OK ? 0 : failed(zip, error);
}

static int add_file(struct zip_writer *zip, const char *name, const char *path,
                    const struct stat *status, struct error *error)
{
    AUTO_CLOSE int fd = file_open(path, error);
    if (fd < 0 || begin_file(zip, name, status, error) < 0)
        return -1;
    AUTO_FREE char *chunk = xmalloc(CHUNK_BYTES);
    for (ssize_t count; (count = fd_read_full(fd, chunk, CHUNK_BYTES)) != 0;) {
        if (count < 0)
            return error_errno(error, "cannot read %s", path);
        if (add_bytes(zip, chunk, (size_t)count, error) < 0)
            return -1;
    }
    return 0;
}

static int add_folder(struct zip_writer *zip, const char *prefix, const char *folder,
                      bool lists_folders, struct error *error)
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
        if (S_ISDIR(status.st_mode) && lists_folders && begin_file(zip, inner, &status, error) < 0)
            return -1;
        if (S_ISDIR(status.st_mode) ? add_folder(zip, inner, path, lists_folders, error) < 0
                                    : add_file(zip, inner, path, &status, error) < 0)
            return -1;
    }
    return 0;
}

int zip_write_folder(const char *folder, int fd, bool lists_folders, struct error *error)
{
    AUTO(zip_writer) zip;
    if (zip_writer_init(&zip, fd, error) < 0 ||
        add_folder(&zip, "", folder, lists_folders, error) < 0)
        return -1;
    return zip_writer_finish(&zip, error);
}
