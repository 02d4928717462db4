/* Gathering the files of a program. */
#include "package/sources.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "package/archived.h"
#include "package/clutter.h"
#include "package/listing.h"

#define MOST_SUBMISSION_BYTES (64 * MIB)
#define MOST_BINARY_BYTES (16 * MIB)
#define MOST_PACKAGED_BYTES (4096 * MIB)

enum {
    MOST_SUBMISSION_FILES = 1000,
    MOST_BINARY_FILES = 1000,
    MOST_PACKAGED_FILES = 10000,
    MOST_DEPTH = 16,
    MOST_ENTRIES = 20000, /* that are looked at, whether or not they are taken */
    SNIFFED_BYTES = 8 * KIB,
};

enum purpose {
    PURPOSE_SUBMISSION, /* leaves out what package/clutter.h names */
    PURPOSE_TOOL,       /* leaves out litter, and may bring compiled programs */
    PURPOSE_DATA,
};

/* What is taken from a folder depends on whose it is. */
struct rules {
    enum purpose purpose;
    bool follows_links;
    size_t most_files;
    int64_t most_bytes;
};

static const struct rules submission_rules = {PURPOSE_SUBMISSION, false, MOST_SUBMISSION_FILES,
                                              MOST_SUBMISSION_BYTES};
static const struct rules example_rules = {PURPOSE_SUBMISSION, true, MOST_SUBMISSION_FILES,
                                           MOST_SUBMISSION_BYTES};
static const struct rules tool_rules = {PURPOSE_TOOL, true, MOST_PACKAGED_FILES,
                                        MOST_PACKAGED_BYTES};
static const struct rules output_rules = {PURPOSE_DATA, false, MOST_PACKAGED_FILES,
                                          MOST_PACKAGED_BYTES};
static const struct rules data_rules = {PURPOSE_DATA, true, MOST_PACKAGED_FILES,
                                        MOST_PACKAGED_BYTES};

struct usage {
    size_t files;
    int64_t bytes;
};

struct source_collector {
    struct program *program;
    const struct rules *rules;
    struct usage used;
    struct usage binaries;     /* of a submission, which do not count as used */
    struct strlist *too_large; /* for the names of those that do not fit; may be null */
    size_t entries;
};

static bool has_marker(const char *folder)
{
    for (const char *const *marker = clutter_markers; *marker; marker++) {
        AUTO_FREE char *path = path_join(folder, *marker);
        if (path_is_file(path))
            return true;
    }
    return false;
}

static bool passes_over(const struct rules *rules, const struct listed *entry, const char *path)
{
    if (entry->is_link && !rules->follows_links)
        return true;
    if (rules->purpose == PURPOSE_DATA)
        return false;
    if (entry->kind == LISTED_FOLDER)
        return clutter_is_folder(entry->name) || has_marker(path);
    bool may_be_data = rules->purpose == PURPOSE_SUBMISSION && entry->kind == LISTED_FILE;
    return !may_be_data && (*entry->name == '.' || name_is_litter(entry->name));
}

/* Adds the files below FOLDER to FOUND. */
static int list_folder(struct source_collector *collector, struct program *found,
                       const char *prefix, const char *folder, int depth, struct error *error)
{
    const char *shown = collector->program->name;
    if (depth > MOST_DEPTH)
        return error_input(error, "%s: folders are nested more than %d deep", shown, MOST_DEPTH);
    AUTO(listing) listing = {.with_hidden = collector->rules->purpose == PURPOSE_SUBMISSION};
    if (listing_read(&listing, folder, error) < 0)
        return -1;
    collector->entries += listing.entries.count;
    if (collector->entries > MOST_ENTRIES)
        return error_input(error, "%s: more than %d files and folders", shown, MOST_ENTRIES);
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *name = path_join(prefix, entry->name);
        AUTO_FREE char *path = path_join(folder, entry->name);
        if (passes_over(collector->rules, entry, path))
            continue;
        if (entry->kind == LISTED_OTHER && entry->is_link)
            return error_input(error, "%s: the link leads to no file", path);
        if (entry->kind == LISTED_FILE)
            ARRAY_PUSH(&found->files, {.name = TAKE(name), .path = TAKE(path)});
        if (entry->kind == LISTED_FOLDER &&
            list_folder(collector, found, name, path, depth + 1, error) < 0)
            return -1;
    }
    return 0;
}

static int add_file(struct source_collector *collector, const char *name, const char *path,
                    struct error *error)
{
    struct program *program = collector->program;
    const struct rules *rules = collector->rules;
    if (program_find_file(program, name))
        return 0;
    collector->used.bytes += file_size(path);
    if (collector->used.files++ == rules->most_files)
        return error_input(error, "%s: more than %zu files", program->name, rules->most_files);
    if (collector->used.bytes > rules->most_bytes)
        return error_input(error, "%s: larger than the limit of %lld MiB", program->name,
                           rules->most_bytes / MIB);
    program_add_file(program, name, path);
    return 0;
}

/* A film or a large archive that happens to lie there is no reason to refuse the program. */
static void add_binary(struct source_collector *collector, const char *name, const char *path)
{
    struct usage *used = &collector->binaries;
    int64_t bytes = file_size(path);
    if (used->files < MOST_BINARY_FILES && bytes <= MOST_BINARY_BYTES - used->bytes) {
        *used = (struct usage){used->files + 1, used->bytes + bytes};
        program_add_file(collector->program, name, path);
    } else if (collector->too_large) {
        strlist_add(collector->too_large, name);
    }
}

/* Reads nothing unless the rules go by the contents. */
static int sniff(const struct rules *rules, const char *path, struct buffer *start,
                 struct error *error)
{
    if (rules->purpose == PURPOSE_SUBMISSION &&
        file_read_start(path, SNIFFED_BYTES, start, error) < 0)
        return error_blame(error, ERROR_INPUT);
    return 0;
}

static struct map find_marked_folders(const struct program *found)
{
    struct map folders = {0};
    ARRAY_EACH (file, &found->files) {
        for (const char *const *marker = clutter_markers; *marker; marker++) {
            if (!text_equal(path_name(file->name), *marker))
                continue;
            AUTO_FREE char *folder = path_parent(file->name);
            map_put(&folders, folder, 0);
        }
    }
    return folders;
}

static bool lies_in_any(const char *name, const struct map *folders)
{
    for (const char *end = name; folders->count > 0 && (end = strchr(end, '/')); end++) {
        AUTO_FREE char *folder = xstrndup(name, (size_t)(end - name));
        if (map_get(folders, folder, NULL))
            return true;
    }
    return false;
}

/* Adds those of a folder's files that the rules take. */
static int add_found(struct source_collector *collector, const char *prefix,
                     const struct program *found, struct error *error)
{
    AUTO(map) marked = find_marked_folders(found);
    ARRAY_EACH (file, &found->files) {
        if (collector->rules->purpose == PURPOSE_SUBMISSION &&
            (clutter_is_path(file->name) || lies_in_any(file->name, &marked)))
            continue;
        AUTO_FREE char *name = path_join(prefix, file->name);
        AUTO(buffer) start = {0};
        if (sniff(collector->rules, file->path, &start, error) < 0)
            return -1;
        if (clutter_is_compiled(&start))
            continue;
        if (encoding_is_binary(&start))
            add_binary(collector, name, file->path);
        else if (add_file(collector, name, file->path, error) < 0)
            return -1;
    }
    return 0;
}

/* Adds a file or folder that was asked for by name. SHOWN is for messages. */
static int add_named(struct source_collector *collector, const char *name, const char *path,
                     const char *shown, struct error *error)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return error_input_errno(error, "%s", shown);
    if (S_ISDIR(status.st_mode)) {
        AUTO(program) found = {0};
        if (list_folder(collector, &found, "", path, 0, error) < 0)
            return -1;
        return add_found(collector, name, &found, error);
    }
    if (!S_ISREG(status.st_mode))
        return error_input(error, "%s: not a regular file", shown);
    AUTO(buffer) start = {0};
    if (sniff(collector->rules, path, &start, error) < 0)
        return -1;
    if (encoding_is_binary(&start))
        return error_input(error, "%s: a binary file, not source code", shown);
    return add_file(collector, name, path, error);
}

/* PATH without "./", doubled slashes and a slash at the end. */
static char *tidied(const char *path)
{
    AUTO(strlist) parts = {0};
    AUTO(buffer) tidy = {0};
    strlist_split(&parts, path, "/");
    ARRAY_EACH (part, &parts) {
        if (!text_equal(*part, "."))
            buffer_printf(&tidy, "%s%s", tidy.length > 0 || *path == '/' ? "/" : "", *part);
    }
    return tidy.length > 0 ? buffer_take(&tidy) : xstrdup(*path == '/' ? "/" : ".");
}

/* An absolute path. A file keeps the name that the user knows it by, even if it is a link. */
static char *locate(const char *path, struct error *error)
{
    bool is_folder = path_is_folder(path);
    AUTO_FREE char *folder = is_folder ? xstrdup(path) : path_parent(path);
    AUTO_FREE char *resolved = realpath(folder, NULL);
    if (!resolved || !path_exists(path)) {
        error_set_errno(error, ERROR_INPUT, "%s", path);
        return NULL;
    }
    return is_folder ? TAKE(resolved) : path_join(resolved, path_name(path));
}

/* The deepest folder that holds all the absolute PATHS. */
static char *common_folder(const struct strlist *paths)
{
    char *folder = xstrdup(paths->items[0]);
    if (!path_is_folder(folder))
        replace_take(&folder, path_parent(folder));
    ARRAY_EACH (path, paths) {
        while (!path_within(*path, folder))
            replace_take(&folder, path_parent(folder));
    }
    return folder;
}

static int gather_named(struct program *program, const struct rules *rules,
                        const struct strlist *paths, struct error *error)
{
    AUTO(strlist) shown = {0};
    AUTO(strlist) located = {0};
    ARRAY_EACH (path, paths) {
        char *absolute = locate(*path, error);
        if (!absolute)
            return -1;
        strlist_add_take(&located, absolute);
        strlist_add_take(&shown, tidied(*path));
    }
    if (located.count == 0)
        return error_input(error, "no source file was given");
    replace_take(&program->name, strlist_join(&shown, " "));

    struct source_collector collector = {.program = program, .rules = rules};
    AUTO_FREE char *base = common_folder(&located);
    for (size_t i = 0; i < located.count; i++) {
        const char *name = located.items[i] + strlen(base);
        if (add_named(&collector, name + (*name == '/'), located.items[i], shown.items[i], error) <
            0)
            return -1;
    }
    return 0;
}

int sources_gather_submission(struct program *program, const struct strlist *paths,
                              struct error *error)
{
    if (gather_named(program, &submission_rules, paths, error) < 0)
        return -1;
    if (!program_present(program))
        return error_input(error, "%s: the folder holds no source file", program->name);
    return 0;
}

int sources_gather_outputs(struct program *outputs, const struct strlist *paths,
                           struct workspace *unpacked, struct error *error)
{
    if (paths->count != 1 || !archived_is_archive(paths->items[0]))
        return gather_named(outputs, &output_rules, paths, error);
    AUTO(strlist) folder = {0};
    char *path = archived_unpack(paths->items[0], unpacked, error);
    if (!path)
        return -1;
    strlist_add_take(&folder, path);
    int status = gather_named(outputs, &output_rules, &folder, error);
    replace_take(&outputs->name, tidied(paths->items[0]));
    return status;
}

int sources_gather_own(struct program *program, const struct strlist *paths, struct error *error)
{
    if (sources_gather_submission(program, paths, error) < 0)
        return -1;
    ARRAY_EACH (path, paths) {
        if (path_is_folder(*path))
            return 0;
    }
    const struct program_file *file = program->files.items;
    program->first_is_entry = true;
    AUTO_FREE char *start = xstrndup(file->path, strlen(file->path) - strlen(file->name));
    replace_take(&program->home, path_parent(start));
    return 0;
}

/* As a walk finds them: by bytes within each folder, and each folder where its name comes. */
static int compare_as_listed(const void *a, const void *b)
{
    const unsigned char *first = (const unsigned char *)((const struct program_file *)a)->name;
    const unsigned char *second = (const unsigned char *)((const struct program_file *)b)->name;
    while (*first && *first == *second)
        first++, second++;
    return (*first == '/' ? 1 : 2 * *first) - (*second == '/' ? 1 : 2 * *second);
}

int sources_gather_listed(struct program *program, struct program *found, struct strlist *too_large,
                          struct error *error)
{
    struct source_collector collector = {
        .program = program, .rules = &submission_rules, .too_large = too_large};
    ARRAY_SORT(&found->files, compare_as_listed);
    return add_found(&collector, "", found, error);
}

static int gather_from_package(struct program *program, const struct rules *rules, const char *path,
                               const char *name, struct error *error)
{
    struct source_collector collector = {.program = program, .rules = rules};
    replace_take(&program->name, xstrdup(name));
    return add_named(&collector, path_is_folder(path) ? "" : path_name(path), path, path, error);
}

int sources_gather_packaged(struct program *program, const char *path, const char *name,
                            struct error *error)
{
    program->from_package = true;
    if (gather_from_package(program, &tool_rules, path, name, error) < 0)
        return -1;
    return program_present(program) ? 0 : error_input(error, "%s: the folder is empty", path);
}

int sources_gather_example(struct program *program, const char *path, const char *name,
                           struct error *error)
{
    program->from_package = true;
    if (gather_from_package(program, &example_rules, path, name, error) < 0)
        return -1;
    if (!program_present(program))
        return error_input(error, "%s: the folder holds no source file", path);
    return 0;
}

int sources_gather_data(struct program *files, const char *path, const char *name,
                        struct error *error)
{
    return gather_from_package(files, &data_rules, path, name, error);
}
