/* Stored folders on disk. */
#include "cache/folder_store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

enum {
    BLOCK_BYTES = 4096,
    STAGING_ATTEMPTS = 100,
};

/* The contents of the seal file. */
struct seal {
    int64_t bytes;
    char fingerprint[sizeof(struct digest) - 1];
};

static int survey_folder(int parent, const char *path, int depth, struct hasher *hasher,
                         int64_t *bytes, struct error *error)
{
    if (depth > TREE_MAX_DEPTH)
        return error_system(error, "folders are nested more than %d deep", TREE_MAX_DEPTH);
    AUTO_CLOSE int folder = tree_open_at(parent, path, error);
    AUTO(strlist) names = {0};
    if (folder < 0 || tree_list_at(folder, ".", &names, error) < 0)
        return -1;
    hasher_add_list(hasher, &names);

    ARRAY_EACH (name, &names) {
        struct stat status;
        if (fstatat(folder, *name, &status, AT_SYMLINK_NOFOLLOW) < 0)
            return error_errno(error, "%s", *name);
        hasher_add_integer(hasher, status.st_mode & (S_IFMT | S_IRWXU | S_IRWXO));
        *bytes += BLOCK_BYTES;
        if (!S_ISDIR(status.st_mode)) {
            hasher_add_integer(hasher, status.st_size);
            hasher_add_integer(hasher, timespec_to_ns(status.st_mtim));
            *bytes += status.st_size;
        } else if (survey_folder(folder, *name, depth + 1, hasher, bytes, error) < 0) {
            return -1;
        }
    }
    return 0;
}

/* The fingerprint covers names, modes, sizes and times. Reading the contents would cost more than
 * running a small case does. */
static int survey(const char *files, struct seal *seal, struct error *error)
{
    *seal = (struct seal){.bytes = 3 * BLOCK_BYTES}; /* the entry, files/ and the seal */
    struct hasher *hasher = hasher_new();
    int status = survey_folder(AT_FDCWD, files, 0, hasher, &seal->bytes, error);
    struct digest digest = hasher_finish(hasher);
    memcpy(seal->fingerprint, digest.hex, sizeof seal->fingerprint);
    return status;
}

static bool read_seal(int fd, struct seal *seal)
{
    return pread(fd, seal, sizeof *seal, 0) == sizeof *seal;
}

/* Returns the locked seal of ENTRY, or -1 with errno set: to EWOULDBLOCK if somebody else holds the
 * entry or has just taken it away. */
static int lock_entry(const char *entry, int open_flags, int operation)
{
    AUTO_FREE char *path = path_join(entry, "seal");
    AUTO_CLOSE int fd = open(path, open_flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    struct stat held;
    if (fd < 0 || flock(fd, operation | LOCK_NB) < 0 || fstat(fd, &held) < 0)
        return -1;
    struct stat named;
    if (stat(path, &named) == 0 && named.st_ino == held.st_ino)
        return fd_take(&fd);
    errno = EWOULDBLOCK;
    return -1;
}

static int lock_for_removal(const char *entry)
{
    return lock_entry(entry, O_RDWR | O_CREAT, LOCK_EX);
}

/* For what is in staging/, where the next sweep tries again. */
static bool remove_tree(const char *path)
{
    AUTO(error) ignored = {0};
    return tree_remove_at(AT_FDCWD, path, &ignored) == 0;
}

static char *make_staging_folder(const char *root, struct error *error)
{
    AUTO_FREE char *staging = path_join(root, "staging");
    if (tree_make_folders_at(AT_FDCWD, staging, 0755, error) < 0)
        return NULL;
    AUTO_FREE char *path = path_join(staging, "XXXXXX");
    if (mkdtemp(path))
        return TAKE(path);
    error_set_errno(error, ERROR_SYSTEM, "cannot make a folder in %s", staging);
    return NULL;
}

static char *entry_path(const char *root, const char *name)
{
    return xasprintf("%s/folders/%s", root, name);
}

int folder_store_evict(const char *root, const char *name, struct error *error)
{
    AUTO_FREE char *entry = entry_path(root, name);
    AUTO_CLOSE int lock = lock_for_removal(entry);
    if (lock < 0 && errno == ENOENT)
        return 0;
    if (lock < 0 && errno != ENOTDIR)
        return error_errno(error, "cannot remove %s", entry);

    /* A full disk has no room for the bin, and the entry is then removed where it lies. */
    AUTO(error) ignored = {0};
    AUTO_FREE char *bin = lock < 0 ? NULL : make_staging_folder(root, &ignored);
    if (!bin || rename(entry, bin) < 0)
        return tree_remove_at(AT_FDCWD, entry, error);
    fd_close(&lock); /* NFS cannot remove a folder that holds an open file */
    remove_tree(bin);
    return 0;
}

bool folder_store_try_to_evict(const char *root, const char *name)
{
    AUTO(error) ignored = {0};
    return folder_store_evict(root, name, &ignored) == 0;
}

static bool is_intact(int lock, const char *files)
{
    struct seal stored;
    struct seal present;
    AUTO(error) ignored = {0};
    return read_seal(lock, &stored) && survey(files, &present, &ignored) == 0 &&
           memcmp(&stored, &present, sizeof stored) == 0;
}

enum folder_store_finding folder_store_find(const char *root, const struct digest *key,
                                            struct cached_folder *found)
{
    AUTO_FREE char *entry = entry_path(root, key->hex);
    AUTO_CLOSE int lock = lock_entry(entry, O_RDONLY, LOCK_SH);
    if (lock < 0) {
        /* Storing the key again clears away an entry that has lost its seal. */
        return FOLDER_STORE_ABSENT;
    }
    AUTO_FREE char *files = path_join(entry, "files");
    if (!is_intact(lock, files)) {
        fd_close(&lock);
        folder_store_try_to_evict(root, key->hex);
        return FOLDER_STORE_DAMAGED;
    }
    futimens(lock, NULL);
    *found = (struct cached_folder){.path = TAKE(files), .lock = fd_take(&lock)};
    return FOLDER_STORE_FOUND;
}

int folder_store_stage(const char *root, struct cached_folder *staged, struct error *error)
{
    for (int attempt = 0; attempt < STAGING_ATTEMPTS; attempt++) {
        AUTO_FREE char *entry = make_staging_folder(root, error);
        if (!entry)
            return -1;
        int lock = lock_entry(entry, O_RDWR | O_CREAT, LOCK_SH);
        if (lock < 0 && (errno == EWOULDBLOCK || errno == ENOENT))
            continue; /* a sweep came before the lock */
        if (lock < 0) {
            error_set_errno(error, ERROR_SYSTEM, "cannot lock %s", entry);
            remove_tree(entry);
            return -1;
        }
        *staged = (struct cached_folder){.path = path_join(entry, "files"), .lock = lock};
        chmod(entry, 0755);
        if (tree_make_folders_at(AT_FDCWD, staged->path, 0755, error) == 0)
            return 0;
        folder_store_abandon(staged);
        return -1;
    }
    return error_system(error, "cannot keep a folder in %s/staging", root);
}

int folder_store_seal(const struct cached_folder *staged, int64_t *bytes, struct error *error)
{
    struct seal seal;
    if (survey(staged->path, &seal, error) < 0 ||
        fd_write_all(staged->lock, &seal, sizeof seal, error) < 0)
        return error_wrap(error, "%s", staged->path);
    /* NFS holds a write back until some descriptor of the file is closed, and this one stays. */
    int copy = fcntl(staged->lock, F_DUPFD_CLOEXEC, 0);
    if (copy < 0 || close(copy) < 0)
        return error_errno(error, "cannot seal %s", staged->path);
    *bytes = seal.bytes;
    return 0;
}

void folder_store_publish(const char *root, const struct digest *key, struct cached_folder *folder)
{
    AUTO_FREE char *staged = path_parent(folder->path);
    AUTO_FREE char *entry = entry_path(root, key->hex);
    AUTO_FREE char *folders = path_parent(entry);
    AUTO(error) ignored = {0};
    if (tree_make_folders_at(AT_FDCWD, folders, 0755, &ignored) < 0)
        return;

    if (rename(staged, entry) < 0) {
        struct cached_folder existing;
        if (folder_store_find(root, key, &existing) == FOLDER_STORE_FOUND) {
            folder_store_abandon(folder);
            *folder = existing;
            return;
        }
        if (!folder_store_try_to_evict(root, key->hex) || rename(staged, entry) < 0)
            return;
    }
    replace_take(&folder->path, path_join(entry, "files"));
}

void folder_store_abandon(struct cached_folder *staged)
{
    AUTO_FREE char *entry = path_parent(staged->path);
    cached_folder_release(staged);
    remove_tree(entry);
}

void folder_store_list(const char *root, struct folder_store_listing *listing)
{
    AUTO_FREE char *folders = path_join(root, "folders");
    AUTO(strlist) names = {0};
    AUTO(error) ignored = {0};
    if (tree_list(folders, &names, &ignored) < 0)
        return;
    ARRAY_EACH (name, &names) {
        /* An entry without a sound seal counts as the oldest, so it goes first. */
        struct folder_store_entry entry = {.name = xstrdup(*name), .bytes = BLOCK_BYTES};
        AUTO_FREE char *path = xasprintf("%s/%s/seal", folders, *name);
        AUTO_CLOSE int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        struct seal seal;
        struct stat status;
        if (fd >= 0 && read_seal(fd, &seal) && fstat(fd, &status) == 0 && seal.bytes > 0 &&
            seal.bytes <= CACHE_MOST_MIB * MIB) {
            entry.bytes = seal.bytes;
            entry.used_ns = timespec_to_ns(status.st_mtim);
        }
        ARRAY_PUSH(listing, entry);
    }
}

void folder_store_listing_release(struct folder_store_listing *listing)
{
    ARRAY_EACH (entry, listing)
        free(entry->name);
    ARRAY_RELEASE(listing);
}

void folder_store_sweep(const char *root)
{
    AUTO_FREE char *staging = path_join(root, "staging");
    AUTO(strlist) names = {0};
    AUTO(error) ignored = {0};
    if (tree_list(staging, &names, &ignored) < 0)
        return;
    ARRAY_EACH (name, &names) {
        AUTO_FREE char *entry = path_join(staging, *name);
        AUTO_CLOSE int lock = lock_for_removal(entry);
        if (lock < 0)
            continue;
        /* Moved away first, or its maker could put a new seal in it while it is being emptied. */
        AUTO_FREE char *bin = xasprintf("%s.swept", entry);
        bool moved = rename(entry, bin) == 0;
        fd_close(&lock);
        if (moved)
            remove_tree(bin);
    }
}

void cached_folder_release(struct cached_folder *folder)
{
    if (folder->path)
        close(folder->lock);
    free(folder->path);
    *folder = (struct cached_folder){0};
}
