/* Stages files and links, compares them with the package's, and puts them in place. */
#include "setter/generate/made_files.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "codec/digest.h"
#include "codec/yaml_writer.h"

static void drop_staged(struct made_file *file)
{
    if (file->staged)
        unlink(file->staged);
    free(TAKE(file->staged));
}

void made_files_release(struct made_files *files)
{
    ARRAY_EACH (file, &files->list) {
        free(file->path);
        free(file->staged);
        free(file->target);
    }
    ARRAY_RELEASE(&files->list);
}

struct made_file *made_files_find(const struct made_files *files, const char *path)
{
    ARRAY_EACH (file, &files->list) {
        if (text_equal(file->path, path))
            return file;
    }
    return NULL;
}

struct made_file *made_files_keep(struct made_files *files, const char *path)
{
    struct made_file *file = made_files_find(files, path);
    if (!file) {
        ARRAY_PUSH(&files->list, {.path = xstrdup(path)});
        return ARRAY_LAST(&files->list);
    }
    drop_staged(file);
    free(file->target);
    *file = (struct made_file){.path = file->path};
    return file;
}

void made_files_link(struct made_files *files, const char *path, const char *target)
{
    made_files_keep(files, path)->target = xstrdup(target);
}

int made_files_create(struct made_files *files, const char *path, struct error *error)
{
    static atomic_uint serial;
    struct made_file *file = made_files_keep(files, path);
    file->staged = xasprintf("%s/%u", files->staging->path, serial++);
    return file_create_at(AT_FDCWD, file->staged, 0600, error);
}

int made_files_add_planned(struct made_files *files, const struct planned_file *planned,
                           struct error *error)
{
    if (planned->kind == PLANNED_LINK) {
        made_files_link(files, planned->path, planned->source);
        return 0;
    }
    AUTO_CLOSE int output = made_files_create(files, planned->path, error);
    if (output < 0)
        return -1;
    made_files_find(files, planned->path)->is_settings = planned->kind == PLANNED_SETTINGS;
    if (planned->kind != PLANNED_COPY)
        return fd_write_all(output, planned->source, strlen(planned->source), error);
    AUTO_CLOSE int original = file_open(planned->source, error);
    return original < 0 ? -1 : fd_copy(original, output, error);
}

/* Links lead to a case's own files, and from there at most once more. */
const char *made_files_contents(const struct made_files *files, const char *path)
{
    const struct made_file *file = made_files_find(files, path);
    for (int hops = 0; file && file->target; hops++)
        file = hops < 2 ? made_files_find(files, file->target) : NULL;
    return !file ? NULL : file->staged ? file->staged : file->path;
}

/* Another tool may have laid the same settings out in its own way. */
static bool has_same_settings(const struct made_file *file)
{
    AUTO(document) document = {0};
    AUTO(buffer) present = {0};
    AUTO(buffer) wanted = {0};
    AUTO(error) unreadable = {0};
    return document_read(&document, file->path, &unreadable) == 0 &&
           node_write(&document.root, &present, &unreadable) == 0 &&
           file_read(file->staged, MOST_GENERATED_BYTES, &wanted, &unreadable) == 0 &&
           buffers_equal(&present, &wanted);
}

/* TARGET as seen from the folder that PATH is in. Both are absolute. */
static char *relative_path(const char *path, const char *target)
{
    size_t shared = 0;
    for (size_t i = 0; path[i] && path[i] == target[i]; i++)
        shared = path[i] == '/' ? i + 1 : shared;
    struct buffer relative = {0};
    for (const char *slash = path + shared; (slash = strchr(slash, '/')); slash++)
        buffer_append_text(&relative, "../");
    buffer_append_text(&relative, target + shared);
    return buffer_take(&relative);
}

/* Whether HELD, which the link FILE holds now, is its target or another of the links to that. */
static bool leads_to_target(const struct made_files *files, const struct made_file *file,
                            const char *held)
{
    ARRAY_EACH (other, &files->list) {
        if (!text_equal(other->path, file->target) &&
            !(other < file && text_equal(other->target, file->target)))
            continue;
        AUTO_FREE char *wanted = relative_path(file->path, other->path);
        if (text_equal(held, wanted))
            return true;
    }
    return false;
}

/* A copy will do for a link, since archives and some file systems make that of it. */
static int is_current(const struct made_files *files, const struct made_file *file, bool *current,
                      struct error *error)
{
    const char *contents = made_files_contents(files, file->path);
    AUTO_FREE char *held = files->minds_links ? path_read_link(file->path) : NULL;
    if (!contents)
        return error_input(error, "%s: a link to %s, which is not made", file->path,
                           path_name(file->target));
    *current = held && file->target && leads_to_target(files, file, held);
    if (held || !path_is_file(file->path))
        return 0;
    if (digest_compare_files(file->path, contents, current, error) < 0)
        return -1;
    *current = *current || (file->is_settings && has_same_settings(file));
    return 0;
}

int made_files_compare(struct made_files *files, struct error *error)
{
    ARRAY_EACH (file, &files->list) {
        bool current;
        if (!file->staged && !file->target)
            continue;
        if (is_current(files, file, &current, error) < 0)
            return -1;
        file->state = current ? FILE_CURRENT : FILE_STALE;
        if (current)
            drop_staged(file);
    }
    return 0;
}

static int publish_link(const struct made_file *file, struct error *error)
{
    AUTO_FREE char *target = relative_path(file->path, file->target);
    unlink(file->path); /* if that fails, so does the next */
    return symlink(target, file->path) < 0
               ? error_errno(error, "cannot make the link %s", file->path)
               : 0;
}

int made_file_publish(const struct made_file *file, struct error *error)
{
    AUTO_FREE char *folder = path_parent(file->path);
    AUTO(buffer) contents = {0};
    if (tree_make_folders_at(AT_FDCWD, folder, 0755, error) < 0)
        return -1;
    if (file->target)
        return publish_link(file, error);
    if (file_read(file->staged, MOST_GENERATED_BYTES, &contents, error) < 0)
        return -1;
    return file_publish(file->path, buffer_text(&contents), contents.length, error);
}
