/* Gathering the files of a program. */
#include "package/sources.h"

#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "package/listing.h"

#define MOST_SUBMISSION_BYTES (64 * MIB)
#define MOST_PACKAGED_BYTES (4096 * MIB)

enum {
    MOST_SUBMISSION_FILES = 1000,
    MOST_PACKAGED_FILES = 10000,
    MOST_DEPTH = 16,
    MOST_ENTRIES = 20000, /* that are looked at, whether or not they are taken */
    SNIFFED_BYTES = 8 * KIB,
};

/* What is taken from a folder depends on whose it is. */
struct rules {
    bool follows_links;
    bool takes_binaries;
    bool takes_litter;
    size_t most_files;
    int64_t most_bytes;
};

static const struct rules submission_rules = {.most_files = MOST_SUBMISSION_FILES,
                                              .most_bytes = MOST_SUBMISSION_BYTES};
static const struct rules example_rules = {.follows_links = true,
                                           .most_files = MOST_SUBMISSION_FILES,
                                           .most_bytes = MOST_SUBMISSION_BYTES};
static const struct rules packaged_rules = {.follows_links = true,
                                            .takes_binaries = true,
                                            .most_files = MOST_PACKAGED_FILES,
                                            .most_bytes = MOST_PACKAGED_BYTES};
static const struct rules data_rules = {.follows_links = true,
                                        .takes_binaries = true,
                                        .takes_litter = true,
                                        .most_files = MOST_PACKAGED_FILES,
                                        .most_bytes = MOST_PACKAGED_BYTES};

struct gathering {
    struct program *program;
    const struct rules *rules;
    int64_t bytes;
    size_t entries;
};

/* Folders in which build tools and IDEs keep generated sources, which would spoil a build. */
static bool is_build_folder(const char *path)
{
    static const char *const patterns[] = {"cmake-build-*", "CMakeFiles", "node_modules"};
    static const char *const markers[] = {"CMakeCache.txt", "CACHEDIR.TAG", "pyvenv.cfg",
                                          "project.assets.json"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        if (fnmatch(patterns[i], path_name(path), 0) == 0)
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        AUTO_FREE char *marker = path_join(path, markers[i]);
        if (path_exists(marker))
            return true;
    }
    return false;
}

/* Sets *WANTED to whether the rules take the file for its contents. */
static int inspect(const struct rules *rules, const char *path, bool *wanted, struct error *error)
{
    AUTO(buffer) start = {0};
    if (!rules->takes_binaries && file_read_start(path, SNIFFED_BYTES, &start, error) < 0)
        return error_blame(error, ERROR_INPUT);
    *wanted = !encoding_is_binary(&start);
    return 0;
}

static int add_file(struct gathering *gathering, const char *name, const char *path,
                    struct error *error)
{
    struct program *program = gathering->program;
    const struct rules *rules = gathering->rules;
    if (program_find_file(program, name))
        return 0;
    gathering->bytes += file_size(path);
    if (program->files.count == rules->most_files)
        return error_input(error, "%s: more than %zu files", program->name, rules->most_files);
    if (gathering->bytes > rules->most_bytes)
        return error_input(error, "%s: larger than the limit of %lld MiB", program->name,
                           rules->most_bytes / MIB);
    program_add_file(program, name, path);
    return 0;
}

static int add_folder(struct gathering *gathering, const char *prefix, const char *folder,
                      int depth, struct error *error);

static int add_entry(struct gathering *gathering, const struct listed *entry, const char *prefix,
                     const char *folder, int depth, struct error *error)
{
    const struct rules *rules = gathering->rules;
    if ((entry->is_link && !rules->follows_links) ||
        (!rules->takes_litter && name_is_litter(entry->name)))
        return 0;
    AUTO_FREE char *name = path_join(prefix, entry->name);
    AUTO_FREE char *path = path_join(folder, entry->name);
    if (entry->kind == LISTED_OTHER)
        return entry->is_link ? error_input(error, "%s: the link leads to no file", path) : 0;
    if (entry->kind == LISTED_FOLDER) {
        bool skipped = !rules->takes_litter && is_build_folder(path);
        return skipped ? 0 : add_folder(gathering, name, path, depth + 1, error);
    }
    bool wanted;
    if (inspect(rules, path, &wanted, error) < 0)
        return -1;
    return wanted ? add_file(gathering, name, path, error) : 0;
}

static int add_folder(struct gathering *gathering, const char *prefix, const char *folder,
                      int depth, struct error *error)
{
    const char *name = gathering->program->name;
    if (depth > MOST_DEPTH)
        return error_input(error, "%s: folders are nested more than %d deep", name, MOST_DEPTH);
    AUTO(listing) listing = {0};
    if (listing_read(&listing, folder, error) < 0)
        return -1;
    gathering->entries += listing.entries.count;
    if (gathering->entries > MOST_ENTRIES)
        return error_input(error, "%s: more than %d files and folders", name, MOST_ENTRIES);
    ARRAY_EACH (entry, &listing.entries) {
        if (add_entry(gathering, entry, prefix, folder, depth, error) < 0)
            return -1;
    }
    return 0;
}

/* Adds a file or folder that was asked for by name. SHOWN is for messages. */
static int add_named(struct gathering *gathering, const char *name, const char *path,
                     const char *shown, struct error *error)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return error_input_errno(error, "%s", shown);
    if (S_ISDIR(status.st_mode))
        return add_folder(gathering, name, path, 0, error);
    if (!S_ISREG(status.st_mode))
        return error_input(error, "%s: not a regular file", shown);
    bool wanted;
    if (inspect(gathering->rules, path, &wanted, error) < 0)
        return -1;
    if (!wanted)
        return error_input(error, "%s: a binary file, not source code", shown);
    return add_file(gathering, name, path, error);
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

int sources_gather_submission(struct program *program, const struct strlist *paths,
                              struct error *error)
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

    struct gathering gathering = {.program = program, .rules = &submission_rules};
    AUTO_FREE char *base = common_folder(&located);
    for (size_t i = 0; i < located.count; i++) {
        const char *name = located.items[i] + strlen(base);
        if (add_named(&gathering, name + (*name == '/'), located.items[i], shown.items[i], error) <
            0)
            return -1;
    }
    if (!program_present(program))
        return error_input(error, "%s: the folder holds no source file", program->name);
    return 0;
}

static int gather_from_package(struct program *program, const struct rules *rules, const char *path,
                               const char *name, struct error *error)
{
    struct gathering gathering = {.program = program, .rules = rules};
    replace_take(&program->name, xstrdup(name));
    return add_named(&gathering, path_is_folder(path) ? "" : path_name(path), path, path, error);
}

int sources_gather_packaged(struct program *program, const char *path, const char *name,
                            struct error *error)
{
    program->from_package = true;
    if (gather_from_package(program, &packaged_rules, path, name, error) < 0)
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
