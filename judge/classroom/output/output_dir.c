/* Stages and commits the files of the output folder.
 *
 * A commit first publishes a manifest with the old lines and the new ones, then renames, and then
 * publishes the new lines alone. Wherever it is cut short, each file is whole and is listed. */
#include "classroom/output/output_dir.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"

#define LOCK OUTPUT_DIR_OWN_FOLDER "/lock"
#define TURN OUTPUT_DIR_OWN_FOLDER "/turn"
#define MANIFEST OUTPUT_DIR_OWN_FOLDER "/manifest"
#define STAGING OUTPUT_DIR_OWN_FOLDER "/staging"

enum {
    MOST_MANIFEST_BYTES = 256 * MIB,
    MOST_SINGLE_SYNCS = 16,              /* beyond this, one sync of the file system is quicker */
    PATH_OFFSET = sizeof(struct digest), /* in a line of the manifest */
};

static int make_folder(const char *path, struct error *error)
{
    if (path_is_folder(path))
        return 0;
    AUTO_FREE char *parent = path_parent(path);
    if (!path_exists(parent) && !text_equal(parent, path) && make_folder(parent, error) < 0)
        return -1;
    if (mkdir(path, 0777) < 0 && !(errno == EEXIST && path_is_folder(path)))
        return error_errno(error, "cannot make the folder %s", path);
    return 0;
}

static int make_parent(const char *path, struct error *error)
{
    AUTO_FREE char *parent = path_parent(path);
    return make_folder(parent, error);
}

static int drop_staging(const struct output_dir *output_dir, struct error *error)
{
    AUTO_FREE char *staging = path_join(output_dir->folder, STAGING);
    return tree_remove_at(AT_FDCWD, staging, error);
}

static int read_manifest(struct output_dir *output_dir, struct error *error)
{
    AUTO_FREE char *path = path_join(output_dir->folder, MANIFEST);
    AUTO(buffer) text = {0};
    if (path_exists(path) && file_read(path, MOST_MANIFEST_BYTES, &text, error) < 0)
        return -1;
    AUTO(strlist) lines = {0};
    strlist_split(&lines, buffer_text(&text), "\r\n");
    ARRAY_EACH (line, &lines) {
        if (strlen(*line) <= PATH_OFFSET || strstr(*line, ".."))
            continue;
        strlist_add(&output_dir->manifest, *line);
        map_put(&output_dir->listed, *line, 0);
    }
    return 0;
}

/* One who holds the lock briefly holds this one too. Others only pass through it. */
static int wait_for_turn(const char *folder, bool is_brief)
{
    AUTO_FREE char *path = path_join(folder, TURN);
    int turn = open(path, O_RDWR | (is_brief ? O_CREAT : 0) | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (turn >= 0)
        TEMP_FAILURE_RETRY(flock(turn, LOCK_EX));
    return turn;
}

static int open_folder(struct output_dir *output_dir, const char *folder, bool is_brief,
                       struct error *error)
{
    *output_dir = (struct output_dir){0};
    AUTO_FREE char *path = path_join(folder, LOCK);
    if (make_parent(path, error) < 0)
        return error_blame(error, ERROR_INPUT);
    AUTO_CLOSE int turn = wait_for_turn(folder, is_brief);
    AUTO_CLOSE int lock = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (lock < 0)
        return error_input_errno(error, "cannot write in %s", folder);
    if (flock(lock, LOCK_EX | LOCK_NB) < 0) {
        if (errno != EWOULDBLOCK)
            return error_errno(error, "cannot lock %s", path);
        error_set(error, ERROR_INPUT, "another `judge grade` is writing into %s", folder);
        error->code = EWOULDBLOCK;
        return -1;
    }
    output_dir->folder = xstrdup(folder);
    output_dir->lock = fd_take(&lock);
    output_dir->turn = is_brief ? fd_take(&turn) : -1;
    return drop_staging(output_dir, error) < 0 ? -1 : read_manifest(output_dir, error);
}

int output_dir_init(struct output_dir *output_dir, const char *folder, struct error *error)
{
    return open_folder(output_dir, folder, false, error);
}

int output_dir_init_briefly(struct output_dir *output_dir, const char *folder, struct error *error)
{
    return open_folder(output_dir, folder, true, error);
}

int64_t output_dir_stamp(const char *folder)
{
    AUTO_FREE char *path = path_join(folder, MANIFEST);
    struct stat status;
    return stat(path, &status) < 0 ? 0 : timespec_to_ns(status.st_mtim) ^ (int64_t)status.st_ino;
}

void output_dir_release(struct output_dir *output_dir)
{
    if (!output_dir->folder)
        return;
    AUTO(error) ignored = {0}; /* the next run tries again */
    if (drop_staging(output_dir, &ignored) < 0)
        error_release(&ignored);
    close(output_dir->lock);
    fd_close(&output_dir->turn);
    ARRAY_EACH (file, &output_dir->staged)
        free(file->path);
    ARRAY_RELEASE(&output_dir->staged);
    strlist_release(&output_dir->manifest);
    map_release(&output_dir->listed);
    free(TAKE(output_dir->folder));
}

static char *manifest_line(const struct digest *digest, const char *path)
{
    return xasprintf("%s %s", digest->hex, path);
}

enum occupant {
    OCCUPANT_NONE,
    OCCUPANT_OURS,
    OCCUPANT_FOREIGN,
};

/* Sets DIGEST if the file is ours. */
static enum occupant inspect(const struct output_dir *output_dir, const char *path,
                             struct digest *digest)
{
    AUTO_FREE char *full = path_join(output_dir->folder, path);
    AUTO(error) ignored = {0};
    struct stat status;
    if (lstat(full, &status) < 0)
        return errno == ENOENT ? OCCUPANT_NONE : OCCUPANT_FOREIGN;
    if (!S_ISREG(status.st_mode) || digest_file(full, digest, &ignored) < 0)
        return OCCUPANT_FOREIGN;
    AUTO_FREE char *line = manifest_line(digest, path);
    return map_get(&output_dir->listed, line, NULL) ? OCCUPANT_OURS : OCCUPANT_FOREIGN;
}

static int refuse(const struct output_dir *output_dir, const char *path, struct error *error)
{
    AUTO_FREE char *full = path_join(output_dir->folder, path);
    ARRAY_EACH (line, &output_dir->manifest) {
        if (text_equal(*line + PATH_OFFSET, path))
            return error_input(error,
                               "%s has been changed since grade wrote it, and will not be "
                               "overwritten; move it away, and keep your own marks and comments in "
                               "overrides.csv",
                               full);
    }
    return error_input(error,
                       "%s is in the way: grade did not write it, and will not overwrite it; move "
                       "it, or choose another folder",
                       full);
}

bool output_dir_is_free(const struct output_dir *output_dir, const char *path)
{
    struct digest digest;
    return inspect(output_dir, path, &digest) != OCCUPANT_FOREIGN;
}

bool output_dir_is_intact(const struct output_dir *output_dir, const char *path)
{
    struct digest digest;
    enum occupant occupant = inspect(output_dir, path, &digest);
    ARRAY_EACH (line, &output_dir->manifest) {
        if (text_equal(*line + PATH_OFFSET, path) &&
            (occupant != OCCUPANT_OURS || !text_starts_with(*line, digest.hex)))
            return false;
    }
    return occupant != OCCUPANT_FOREIGN;
}

int output_dir_check(const struct output_dir *output_dir, const char *path, struct error *error)
{
    return output_dir_is_free(output_dir, path) ? 0 : refuse(output_dir, path, error);
}

int output_dir_spare(const struct output_dir *output_dir, const char *input, struct error *error)
{
    AUTO(error) ignored = {0}; /* whoever reads it will say so */
    AUTO_FREE char *resolved = input ? path_resolve(input, &ignored) : NULL;
    AUTO_FREE char *folder = resolved ? path_resolve(output_dir->folder, &ignored) : NULL;
    for (size_t i = 0; folder && i < output_dir->manifest.count; i++) {
        AUTO_FREE char *listed = path_join(folder, output_dir->manifest.items[i] + PATH_OFFSET);
        if (text_equal(listed, resolved))
            return error_input(error, "%s is one of the files that grade replaces; give it a copy",
                               input);
    }
    return 0;
}

static char *staged_path(const struct output_dir *output_dir, const char *path)
{
    return xasprintf("%s/" STAGING "/%s", output_dir->folder, path);
}

FILE *output_dir_open(struct output_dir *output_dir, const char *path, struct error *error)
{
    AUTO_FREE char *staged = staged_path(output_dir, path);
    if (make_parent(staged, error) < 0)
        return NULL;
    FILE *stream = fopen(staged, "wxe");
    if (!stream)
        error_set_errno(error, ERROR_SYSTEM, "cannot write %s in %s", path, output_dir->folder);
    return stream;
}

int output_dir_close_take(struct output_dir *output_dir, const char *path, FILE *stream,
                          struct error *error)
{
    bool failed = ferror(stream);
    if (fclose(stream) != 0 || failed)
        return error_errno(error, "cannot write %s in %s", path, output_dir->folder);
    AUTO_FREE char *staged = staged_path(output_dir, path);
    struct digest digest;
    if (digest_file(staged, &digest, error) < 0)
        return -1;
    ARRAY_PUSH(&output_dir->staged, {.path = xstrdup(path), .digest = digest});
    return 0;
}

int output_dir_read_staged(const struct output_dir *output_dir, const char *path,
                           struct error *error)
{
    AUTO_FREE char *staged = staged_path(output_dir, path);
    return file_open(staged, error);
}

int output_dir_put(struct output_dir *output_dir, const char *path, const void *bytes, size_t size,
                   struct error *error)
{
    FILE *stream = output_dir_open(output_dir, path, error);
    if (!stream)
        return -1;
    fwrite(bytes, 1, size, stream);
    return output_dir_close_take(output_dir, path, stream, error);
}

static int synchronize(const char *path, int (*how)(int), struct error *error)
{
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0 || (how(fd) < 0 && errno != EINVAL))
        return error_errno(error, "cannot write %s", path);
    return 0;
}

/* Checks each place again, since judging takes long, and gets the changed files on the disk. */
static int prepare(struct output_dir *output_dir, size_t *changed, struct error *error)
{
    ARRAY_EACH (file, &output_dir->staged) {
        struct digest digest;
        enum occupant occupant = inspect(output_dir, file->path, &digest);
        if (occupant == OCCUPANT_FOREIGN)
            return refuse(output_dir, file->path, error);
        file->unchanged = occupant == OCCUPANT_OURS && text_equal(digest.hex, file->digest.hex);
        *changed += !file->unchanged;
    }
    ARRAY_EACH (file, &output_dir->staged) {
        if (file->unchanged)
            continue;
        AUTO_FREE char *staged = staged_path(output_dir, file->path);
        AUTO_FREE char *full = path_join(output_dir->folder, file->path);
        file_copy_mode(full, staged);
        if (make_parent(full, error) < 0 ||
            (*changed <= MOST_SINGLE_SYNCS && synchronize(staged, fsync, error) < 0))
            return -1;
    }
    return *changed > MOST_SINGLE_SYNCS ? synchronize(output_dir->folder, syncfs, error) : 0;
}

static int publish_manifest(const struct output_dir *output_dir, const struct strlist *lines,
                            struct error *error)
{
    /* By way of the staging folder, which is swept if the judge is killed. */
    AUTO_FREE char *staged = staged_path(output_dir, MANIFEST);
    AUTO_FREE char *path = path_join(output_dir->folder, MANIFEST);
    AUTO_FREE char *parent = path_parent(path);
    AUTO_FREE char *text = strlist_join(lines, "\n");
    if (make_parent(staged, error) < 0 || file_publish(staged, text, strlen(text), error) < 0)
        return -1;
    if (rename(staged, path) < 0)
        return error_errno(error, "cannot replace %s", path);
    return synchronize(parent, fsync, error);
}

/* A null SWEPT is the whole folder. */
static bool is_swept(const char *path, const char *swept)
{
    return !swept || path_within(path, swept);
}

/* Adds the folders that it changes to TOUCHED. */
static int move_into_place(const struct output_dir *output_dir, const char *swept,
                           struct strlist *touched, struct error *error)
{
    AUTO(map) current = {0};
    ARRAY_EACH (file, &output_dir->staged) {
        map_put(&current, file->path, 0);
        AUTO_FREE char *staged = staged_path(output_dir, file->path);
        AUTO_FREE char *full = path_join(output_dir->folder, file->path);
        AUTO_FREE char *parent = path_parent(full);
        if (file->unchanged)
            continue;
        if (rename(staged, full) < 0)
            return error_errno(error, "cannot replace %s", full);
        strlist_add_unique(touched, parent);
    }
    ARRAY_EACH (line, &output_dir->manifest) {
        const char *path = *line + PATH_OFFSET;
        if (!is_swept(path, swept))
            continue;
        AUTO_FREE char *full = path_join(output_dir->folder, path);
        AUTO_FREE char *parent = path_parent(full);
        struct digest digest;
        if (map_get(&current, path, NULL) || inspect(output_dir, path, &digest) != OCCUPANT_OURS)
            continue;
        if (unlink(full) < 0)
            return error_errno(error, "cannot remove %s", full);
        strlist_add_unique(touched, parent);
    }
    return 0;
}

static int replace_files(const struct output_dir *output_dir, const struct strlist *lines,
                         const char *swept, struct error *error)
{
    AUTO(strlist) both = {0};
    AUTO(strlist) touched = {0};
    strlist_add_all(&both, &output_dir->manifest);
    ARRAY_EACH (line, lines) {
        if (!map_get(&output_dir->listed, *line, NULL))
            strlist_add(&both, *line);
    }
    if (publish_manifest(output_dir, &both, error) < 0)
        return -1;
    if (move_into_place(output_dir, swept, &touched, error) < 0)
        return touched.count == 0 ? -1
                                  : error_wrap(error, "only some files in %s are new; run it again",
                                               output_dir->folder);
    ARRAY_EACH (folder, &touched) {
        if (synchronize(*folder, fsync, error) < 0)
            return -1;
    }
    return publish_manifest(output_dir, lines, error);
}

/* The manifest after a commit. */
static void list_files(const struct output_dir *output_dir, const char *swept,
                       struct strlist *lines)
{
    AUTO(map) staged = {0};
    ARRAY_EACH (file, &output_dir->staged) {
        strlist_add_take(lines, manifest_line(&file->digest, file->path));
        map_put(&staged, file->path, 0);
    }
    ARRAY_EACH (line, &output_dir->manifest) {
        const char *path = *line + PATH_OFFSET;
        if (!is_swept(path, swept) && !map_get(&staged, path, NULL))
            strlist_add(lines, *line);
    }
}

static bool is_listed(const struct output_dir *output_dir, const struct strlist *lines)
{
    ARRAY_EACH (line, lines) {
        if (!map_get(&output_dir->listed, *line, NULL))
            return false;
    }
    return lines->count == output_dir->manifest.count;
}

int output_dir_amend(struct output_dir *output_dir, const char *swept, struct error *error)
{
    size_t changed = 0;
    if (prepare(output_dir, &changed, error) < 0)
        return -1;
    AUTO(strlist) lines = {0};
    list_files(output_dir, swept, &lines);
    if (changed == 0 && (swept || is_listed(output_dir, &lines)))
        return 0;

    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int status = replace_files(output_dir, &lines, swept, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}

int output_dir_commit(struct output_dir *output_dir, struct error *error)
{
    return output_dir_amend(output_dir, NULL, error);
}

void output_dir_withdraw(const struct output_dir *output_dir, const char *folder)
{
    ARRAY_EACH (line, &output_dir->manifest) {
        const char *path = *line + PATH_OFFSET;
        AUTO_FREE char *full = path_join(output_dir->folder, path);
        struct digest digest;
        if (path_within(path, folder) && inspect(output_dir, path, &digest) == OCCUPANT_OURS)
            unlink(full);
    }
}
