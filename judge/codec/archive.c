/* Unpacks whole archives, and refuses one that has any fault.
 *
 * Symbolic links are made last, when every file and folder exists. No path that is written to can
 * therefore pass through one. */
#include "codec/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "codec/unpacker.h"

enum {
    MOST_NAME_BYTES = 1024
};

struct archive_reader {
    struct unpacker unpacker;
    size_t entries;
    int64_t bytes;
    char *name; /* of the current entry, made safe */
};

struct unpacking {
    const struct unpack_rules *rules;
    int folder;
    struct strlist link_names;
    struct strlist link_targets;
};

size_t unpack_extension_length(const char *name)
{
    static const char *const extensions[] = {".zip", ".kpp",    ".tar",    ".tar.gz",
                                             ".tgz", ".tar.xz", ".tar.bz2"};
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        size_t extension_length = strlen(extensions[i]);
        if (length > extension_length &&
            strcasecmp(name + length - extension_length, extensions[i]) == 0)
            return extension_length;
    }
    return 0;
}

static void archive_reader_release(struct archive_reader *reader)
{
    unpacker_release(&reader->unpacker);
    free(reader->name);
}

/* NAME as a relative path with plain parts, which may be empty; or null with ERROR set. */
static char *safe_name(const char *name, struct error *error)
{
    AUTO(strlist) parts = {0};
    AUTO(strlist) kept = {0};
    if (!name || strlen(name) > MOST_NAME_BYTES) {
        error_set(error, ERROR_INPUT, "a name is unreadable or longer than %d bytes",
                  MOST_NAME_BYTES);
        return NULL;
    }
    strlist_split(&parts, name, "/\\"); /* some Windows programs write backslashes */
    ARRAY_EACH (part, &parts) {
        if (!text_equal(*part, "."))
            strlist_add(&kept, *part);
    }
    if (strlist_contains(&kept, "..") || (*name == '/' && kept.count > 0))
        error_set(error, ERROR_INPUT, "\"%s\" leads out of the archive", name);
    else if (kept.count > TREE_MAX_DEPTH)
        error_set(error, ERROR_INPUT, "folders are nested more than %d deep", TREE_MAX_DEPTH);
    else
        return strlist_join(&kept, "/");
    return NULL;
}

static int charge(struct archive_reader *reader, const struct unpack_rules *rules, int64_t bytes,
                  struct error *error)
{
    if (bytes < 0 || bytes > rules->most_bytes - reader->bytes)
        return error_input(error, "unpacks to more than %lld MiB", rules->most_bytes / MIB);
    reader->bytes += bytes;
    return 0;
}

/* Returns 1 at an entry, 0 at the end, or -1. An entry counts whether or not it is unpacked, since
 * to pass one in a tar is to decompress it. */
static int archive_reader_next(struct archive_reader *reader, const struct unpack_rules *rules,
                               struct error *error)
{
    int status = unpacker_next(&reader->unpacker, error);
    if (status <= 0)
        return status;
    if (++reader->entries > rules->most_entries)
        return error_input(error, "holds more than %zu files", rules->most_entries);
    if (charge(reader, rules, reader->unpacker.entry.size, error) < 0)
        return -1;
    replace_take(&reader->name, safe_name(reader->unpacker.entry.name, error));
    return reader->name ? 1 : -1;
}

int unpack_list(const char *path, const struct unpack_rules *rules, struct strlist *names,
                struct error *error)
{
    AUTO(archive_reader) reader = {0};
    if (unpacker_init(&reader.unpacker, path, error) < 0)
        return -1;
    int status;
    while ((status = archive_reader_next(&reader, rules, error)) > 0)
        strlist_add(names, reader.name);
    return status < 0 ? error_wrap(error, "%s", path) : 0;
}

static void unpacking_release(struct unpacking *unpacking)
{
    fd_close(&unpacking->folder);
    strlist_release(&unpacking->link_names);
    strlist_release(&unpacking->link_targets);
}

/* A name that cannot be made is the archive's fault. A full disk is not. */
static int cannot_create(const char *name, int code, struct error *error)
{
    bool clashes = code == EEXIST || code == ENOTDIR || code == EISDIR;
    bool impossible = code == ENAMETOOLONG || code == ENOENT || code == EPERM || code == EMLINK;
    if (clashes)
        return error_input(error, "\"%s\" clashes with another entry", name);
    errno = code;
    error_set_errno(error, impossible ? ERROR_INPUT : ERROR_SYSTEM, "cannot unpack \"%s\"", name);
    return -1;
}

static int write_file(struct unpacking *unpacking, struct archive_reader *reader, mode_t mode,
                      struct error *error)
{
    AUTO_CLOSE int fd =
        openat(unpacking->folder, reader->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0 || fchmod(fd, mode & S_IXUSR ? 0755 : 0644) < 0)
        return cannot_create(reader->name, errno, error);
    return unpacker_save(&reader->unpacker, fd, error);
}

/* It counts in full, since whoever reads the tree cannot tell it from a copy. */
static int write_hard_link(struct unpacking *unpacking, struct archive_reader *reader,
                           struct error *error)
{
    const char *name = reader->name;
    AUTO_FREE char *original = safe_name(reader->unpacker.entry.original, error);
    struct stat status;
    if (!original)
        return -1;
    if (linkat(unpacking->folder, original, unpacking->folder, name, 0) < 0 ||
        fstatat(unpacking->folder, name, &status, 0) < 0)
        return cannot_create(name, errno, error);
    return charge(reader, unpacking->rules, status.st_size, error);
}

static int take_entry(struct unpacking *unpacking, struct archive_reader *reader,
                      struct error *error)
{
    mode_t mode = reader->unpacker.entry.mode;
    const char *name = reader->name;
    AUTO_FREE char *folder = S_ISDIR(mode) ? xstrdup(name) : path_parent(name);
    if (*folder && tree_make_folders_at(unpacking->folder, folder, 0755, error) < 0)
        return cannot_create(name, error->code, error);

    if (reader->unpacker.entry.original)
        return write_hard_link(unpacking, reader, error);
    if (S_ISREG(mode))
        return write_file(unpacking, reader, mode, error);
    if (!S_ISLNK(mode))
        return S_ISDIR(mode) ? 0 : error_input(error, "\"%s\" is not a file or a folder", name);
    if (unpacking->rules->skipped_links) {
        strlist_add(unpacking->rules->skipped_links, name);
        return 0;
    }
    const char *target = reader->unpacker.entry.link_target;
    if (!target || strlen(target) > MOST_NAME_BYTES)
        return error_input(error, "the link \"%s\" is unreadable", name);
    strlist_add(&unpacking->link_names, name);
    strlist_add(&unpacking->link_targets, target);
    return 0;
}

/* Where a link leads depends on the others, so all are made before any is checked. */
static int make_links(const struct unpacking *unpacking, const char *folder, struct error *error)
{
    const struct strlist *names = &unpacking->link_names;
    for (size_t i = 0; i < names->count; i++) {
        if (symlinkat(unpacking->link_targets.items[i], unpacking->folder, names->items[i]) < 0)
            return cannot_create(names->items[i], errno, error);
    }
    ARRAY_EACH (name, names) {
        AUTO_FREE char *path = path_join(folder, *name);
        AUTO_FREE char *resolved = realpath(path, NULL);
        if (!resolved || !path_within(resolved, folder))
            return error_input(error, "the link \"%s\" leads to nothing in the archive", *name);
    }
    return 0;
}

int unpack_archive(const char *path, const char *folder, const struct unpack_rules *rules,
                   struct error *error)
{
    AUTO(unpacking) unpacking = {.rules = rules,
                                 .folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (unpacking.folder < 0)
        return error_errno(error, "%s", folder);
    AUTO(archive_reader) reader = {0};
    if (unpacker_init(&reader.unpacker, path, error) < 0)
        return -1;
    int status;
    while ((status = archive_reader_next(&reader, rules, error)) > 0) {
        if (take_entry(&unpacking, &reader, error) < 0)
            return error_wrap(error, "%s", path);
    }
    if (status < 0 || make_links(&unpacking, folder, error) < 0)
        return error_wrap(error, "%s", path);
    return 0;
}
