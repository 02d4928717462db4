/* Watches folders with inotify, and takes stock of the files in them.
 *
 * Folders are watched, not files, since many editors save by putting a new file in the old one's
 * place. A folder is always watched before a file in it is looked at, so no change falls between.
 */
#include "cli/run/file_watcher.h"

#include <errno.h>
#include <limits.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "cli/common/invocation.h"
#include "cli/run/submission_job.h"
#include "package/archived.h"

#define CHANGES \
    (IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF)

enum {
    TREE_DEPTH = 8,
    PLAIN_DEPTH = 2, /* as in tests/input; a plain folder may be a whole home */
    MOST_TREE_FOLDERS = 1000,
};

struct folder_scan {
    int events;
    struct hasher *hasher;
    struct map watched;
    struct stat own_files[3]; /* where the reports go, which may be inside a submission */
    struct error error;
};

int file_watcher_init(struct file_watcher *watcher, struct error *error)
{
    *watcher = (struct file_watcher){.events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK)};
    return watcher->events < 0 ? error_errno(error, "cannot watch files with inotify") : 0;
}

void file_watcher_release(struct file_watcher *watcher)
{
    fd_close(&watcher->events);
    stamps_release(&watcher->dependencies);
}

void file_watcher_drop_events(const struct file_watcher *watcher)
{
    char events[16 * (sizeof(struct inotify_event) + NAME_MAX + 1)];
    while (read(watcher->events, events, sizeof events) > 0)
        continue;
}

/* In place of a folder that is gone, the one in which it may come back is watched. */
static void watch_folder(struct folder_scan *stock, const char *folder)
{
    if (map_get(&stock->watched, folder, NULL))
        return;
    map_put(&stock->watched, folder, 0);
    if (inotify_add_watch(stock->events, folder, CHANGES | IN_ONLYDIR) >= 0)
        return;
    if (errno == ENOENT || errno == ENOTDIR) {
        AUTO_FREE char *parent = path_parent(folder);
        watch_folder(stock, parent);
    } else if (errno == ENOSPC) {
        error_set(&stock->error, ERROR_SYSTEM,
                  "cannot watch %s: the limit fs.inotify.max_user_watches is reached", folder);
    }
}

static void watch_parent(struct folder_scan *stock, const char *path)
{
    AUTO_FREE char *parent = path_parent(path);
    watch_folder(stock, parent);
    struct stat status;
    AUTO_FREE char *target =
        lstat(path, &status) == 0 && S_ISLNK(status.st_mode) ? realpath(path, NULL) : NULL;
    if (target)
        watch_parent(stock, target);
}

static void note_file(struct folder_scan *stock, const char *path)
{
    struct stat status = {0};
    if (!path)
        return;
    watch_parent(stock, path);
    bool exists = stat(path, &status) == 0;
    for (size_t i = 0; exists && i < COUNT_OF(stock->own_files); i++) {
        if (stock->own_files[i].st_dev == status.st_dev &&
            stock->own_files[i].st_ino == status.st_ino)
            return;
    }
    hasher_add_text(stock->hasher, path);
    hasher_add_integer(stock->hasher, (int64_t)status.st_ino);
    hasher_add_integer(stock->hasher, status.st_size);
    hasher_add_integer(stock->hasher, status.st_mode);
    hasher_add_integer(stock->hasher, timespec_to_ns(status.st_mtim));
}

static void note_program(struct folder_scan *stock, const struct program *program)
{
    ARRAY_EACH (file, &program->files)
        note_file(stock, file->path);
}

static void note_problem(struct folder_scan *stock, const struct problem *problem)
{
    ARRAY_EACH (test, &problem->cases) {
        note_file(stock, test->input_path);
        note_file(stock, test->answer_path);
        note_program(stock, &test->files);
    }
    note_program(stock, &problem->output_validator);
    note_program(stock, &problem->interactor);
    note_program(stock, &problem->static_validator);
    note_program(stock, &problem->grader);
    ARRAY_EACH (inclusion, &problem->inclusions)
        note_program(stock, &inclusion->files);
}

static bool holds_settings(const char *name)
{
    return (text_ends_with(name, ".yaml") && *name != '.') || text_equal(name, "problem.xml") ||
           text_equal(name, "domjudge-problem.ini") || text_equal(name, ".timelimit");
}

/* Watches ROOT and the folders below it, where new files may appear, and notes the settings in
 * them. The nearest come first, in case there are too many. */
static void watch_tree(struct folder_scan *stock, const char *root, int depth)
{
    AUTO(strlist) folders = {0};
    strlist_add(&folders, root);
    for (size_t i = 0, level_end = 1; i < folders.count; i++) {
        if (i == level_end) {
            level_end = folders.count;
            depth--;
        }
        AUTO(strlist) names = {0};
        AUTO(error) unreadable = {0};
        watch_folder(stock, folders.items[i]);
        if (tree_list(folders.items[i], &names, &unreadable) < 0)
            continue;
        ARRAY_EACH (name, &names) {
            AUTO_FREE char *path = path_join(folders.items[i], *name);
            if (holds_settings(*name))
                note_file(stock, path);
            else if (depth > 0 && folders.count < MOST_TREE_FOLDERS && **name != '.' &&
                     path_is_folder(path))
                strlist_add(&folders, path);
        }
    }
}

static void take_stock(struct folder_scan *stock, const struct invocation *invocation,
                       const struct judge_target *target)
{
    ARRAY_EACH (source, &target->sources) {
        if (path_is_folder(*source))
            watch_tree(stock, *source, TREE_DEPTH);
        else
            note_file(stock, *source);
    }
    bool archived = archived_is_archive(target->problem);
    if (archived)
        note_file(stock, target->problem);
    else
        watch_tree(stock, target->problem,
                   package_is_package(target->problem) ? TREE_DEPTH : PLAIN_DEPTH);

    AUTO(submission_job) judging = {0};
    AUTO(error) fault = {0};
    if (submission_job_init(&judging, invocation, target, &fault) < 0)
        hasher_add_text(stock->hasher, fault.message);
    note_program(stock, &judging.submission);
    if (!archived) /* whose files are unpacked anew each time */
        note_problem(stock, judging.package.problem);
}

/* Returns whether any has changed, and takes their new stamps. */
static bool check_dependencies(struct folder_scan *stock, struct stamps *dependencies)
{
    bool changed = false;
    ARRAY_EACH (file, &dependencies->files) {
        watch_parent(stock, file->path);
        const struct stamp now = stamp_take(file->path);
        changed |= !stamp_equal(&now, &file->stamp);
        file->stamp = now;
    }
    return changed;
}

int file_watcher_look(struct file_watcher *watcher, const struct invocation *invocation,
                      const struct judge_target *target, struct error *error)
{
    struct folder_scan stock = {.events = watcher->events, .hasher = hasher_new()};
    const char *report = flag_text(invocation, &flag_output);
    fstat(STDOUT_FILENO, &stock.own_files[0]);
    fstat(STDERR_FILENO, &stock.own_files[1]);
    if (report)
        stat(report, &stock.own_files[2]);
    take_stock(&stock, invocation, target);
    watcher->dependency_changed = check_dependencies(&stock, &watcher->dependencies);
    watcher->state = hasher_finish(stock.hasher);
    watcher->source_missing = false;
    ARRAY_EACH (source, &target->sources)
        watcher->source_missing |= !path_exists(*source);

    int status = stock.error.message ? error_copy(error, &stock.error) : 0;
    map_release(&stock.watched);
    error_release(&stock.error);
    return status;
}
