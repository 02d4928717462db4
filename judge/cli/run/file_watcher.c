/* Watches folders with inotify, and scans the files in them.
 *
 * Folders are watched, not files, since many editors save by putting a new file in the old one's
 * place. A folder is always watched before a file in it is looked at, so no change falls
 * between. */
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
#include "cli/run/examples_flags.h"
#include "cli/run/last_saved.h"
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
    const char *temporary[2]; /* folders that are made anew whenever the problem is loaded */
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
static void watch_folder(struct folder_scan *scan, const char *folder)
{
    if (map_get(&scan->watched, folder, NULL))
        return;
    map_put(&scan->watched, folder, 0);
    if (inotify_add_watch(scan->events, folder, CHANGES | IN_ONLYDIR) >= 0)
        return;
    if (errno == ENOENT || errno == ENOTDIR) {
        AUTO_FREE char *parent = path_parent(folder);
        watch_folder(scan, parent);
    } else if (errno == ENOSPC) {
        error_set(&scan->error, ERROR_SYSTEM,
                  "cannot watch %s: the limit fs.inotify.max_user_watches is reached", folder);
    }
}

static void watch_parent(struct folder_scan *scan, const char *path)
{
    AUTO_FREE char *parent = path_parent(path);
    watch_folder(scan, parent);
    struct stat status;
    AUTO_FREE char *target =
        lstat(path, &status) == 0 && S_ISLNK(status.st_mode) ? realpath(path, NULL) : NULL;
    if (target)
        watch_parent(scan, target);
}

static void note_file(struct folder_scan *scan, const char *path)
{
    struct stat status = {0};
    if (!path)
        return;
    for (size_t i = 0; i < COUNT_OF(scan->temporary); i++) {
        if (scan->temporary[i] && path_within(path, scan->temporary[i]))
            return;
    }
    watch_parent(scan, path);
    bool exists = stat(path, &status) == 0;
    for (size_t i = 0; exists && i < COUNT_OF(scan->own_files); i++) {
        if (scan->own_files[i].st_dev == status.st_dev &&
            scan->own_files[i].st_ino == status.st_ino)
            return;
    }
    hasher_add_text(scan->hasher, path);
    hasher_add_integer(scan->hasher, (int64_t)status.st_ino);
    hasher_add_integer(scan->hasher, status.st_size);
    hasher_add_integer(scan->hasher, status.st_mode);
    hasher_add_integer(scan->hasher, timespec_to_ns(status.st_mtim));
}

static void note_program(struct folder_scan *scan, const struct program *program)
{
    ARRAY_EACH (file, &program->files)
        note_file(scan, file->path);
}

static void note_problem(struct folder_scan *scan, const struct problem *problem)
{
    scan->temporary[0] = problem->made_files.path;
    scan->temporary[1] = problem->base ? problem->base->unpacked.path : NULL;
    ARRAY_EACH (test, &problem->cases) {
        note_file(scan, test->input_path);
        note_file(scan, test->answer_path);
        note_program(scan, &test->files);
        ARRAY_EACH (file, &test->output_files)
            note_file(scan, file->path);
    }
    ARRAY_EACH (test, &problem->unanswered.all)
        note_file(scan, test->input_path);
    ARRAY_EACH (check, &problem->checks)
        note_program(scan, &check->program);
    note_program(scan, &problem->reference);
    note_program(scan, &problem->output_validator);
    note_program(scan, &problem->interactor);
    note_program(scan, &problem->static_validator);
    note_program(scan, &problem->grader);
    ARRAY_EACH (inclusion, &problem->inclusions)
        note_program(scan, &inclusion->files);
    scan->temporary[0] = scan->temporary[1] = NULL;
}

static bool holds_settings(const char *name)
{
    return (text_ends_with(name, ".yaml") && *name != '.') || text_equal(name, "problem.xml") ||
           text_equal(name, "domjudge-problem.ini") || text_equal(name, ".timelimit");
}

/* Watches ROOT and the folders below it, where new files may appear, and notes the settings in
 * them. The nearest come first, in case there are too many. */
static void watch_tree(struct folder_scan *scan, const char *root, int depth)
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
        watch_folder(scan, folders.items[i]);
        if (tree_list(folders.items[i], &names, &unreadable) < 0)
            continue;
        ARRAY_EACH (name, &names) {
            AUTO_FREE char *path = path_join(folders.items[i], *name);
            if (holds_settings(*name))
                note_file(scan, path);
            else if (depth > 0 && folders.count < MOST_TREE_FOLDERS && **name != '.' &&
                     path_is_folder(path))
                strlist_add(&folders, path);
        }
    }
}

static void scan_files(struct folder_scan *scan, const struct watched_target *watched)
{
    const struct judge_target *target = &watched->target;
    if (watched->folder)
        watch_tree(scan, watched->folder, LAST_SAVED_DEPTH);
    ARRAY_EACH (source, &target->sources) {
        if (path_is_folder(*source))
            watch_tree(scan, *source, TREE_DEPTH);
        else
            note_file(scan, *source);
    }
    hasher_add_text(scan->hasher, watched->fault.message);
    if (watched->fault.kind != ERROR_NONE)
        return;
    bool archived = target->problem && archived_is_archive(target->problem);
    if (archived || flag_given(&watched->invocation, &flag_examples))
        note_file(scan, target->problem);
    else if (target->problem)
        watch_tree(scan, target->problem,
                   package_is_package(target->problem) ? TREE_DEPTH : PLAIN_DEPTH);

    AUTO(submission_job) judging = {0};
    AUTO(error) fault = {0};
    if (submission_job_init(&judging, &watched->invocation, target, &fault) < 0)
        hasher_add_text(scan->hasher, fault.message);
    note_program(scan, &judging.submission);
    hasher_add_list(scan->hasher, &judging.submission.flags);
    if (!archived) /* whose files are unpacked anew each time */
        note_problem(scan, judging.package.problem);
}

/* Returns whether any has changed, and takes their new stamps. */
static bool check_dependencies(struct folder_scan *scan, struct stamps *dependencies)
{
    bool changed = false;
    ARRAY_EACH (file, &dependencies->files) {
        watch_parent(scan, file->path);
        const struct stamp now = stamp_take(file->path);
        changed |= !stamp_equal(&now, &file->stamp);
        file->stamp = now;
    }
    return changed;
}

int file_watcher_look(struct file_watcher *watcher, const struct watched_target *watched,
                      struct error *error)
{
    struct folder_scan scan = {.events = watcher->events, .hasher = hasher_new()};
    const char *report = flag_text(&watched->invocation, &flag_output);
    fstat(STDOUT_FILENO, &scan.own_files[0]);
    fstat(STDERR_FILENO, &scan.own_files[1]);
    if (report)
        stat(report, &scan.own_files[2]);
    scan_files(&scan, watched);
    watcher->dependency_changed = check_dependencies(&scan, &watcher->dependencies);
    watcher->state = hasher_finish(scan.hasher);
    watcher->source_missing = false;
    ARRAY_EACH (source, &watched->target.sources)
        watcher->source_missing |= !path_exists(*source);

    int status = scan.error.message ? error_copy(error, &scan.error) : 0;
    map_release(&scan.watched);
    error_release(&scan.error);
    return status;
}
