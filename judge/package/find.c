/* Finding problems by name, and in folders. */
#include <ctype.h>
#include <string.h>

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "package/archived.h"
#include "package/cms_contest.h"
#include "package/readers.h"

enum {
    MOST_DEPTH = 8
};

bool package_is_package(const char *folder)
{
    return reader_of(folder) != &plain_reader;
}

bool package_is_problem(const char *path)
{
    return archived_is_archive(path) || package_is_package(path) || plain_tests_folder(path);
}

/* Whether PATH is an archive of a problem that lies unpacked beside it. */
static bool is_copy(const char *path)
{
    if (!archived_is_archive(path))
        return false;
    AUTO_FREE char *parent = path_parent(path);
    AUTO_FREE char *name = archived_problem_name(path);
    AUTO_FREE char *folder = path_join(parent, name);
    return package_is_problem(folder);
}

/* Where the problems that ship with the program are, seen from its real file so that the whole may
 * be moved or linked to: in the prefix of an installed one, else in its checkout. Null if
 * unknown. */
static char *shipped_folder(void)
{
    AUTO_FREE char *program = realpath("/proc/self/exe", NULL);
    if (!program)
        return NULL;
    AUTO_FREE char *beside = path_parent(program);
    AUTO_FREE char *prefix = path_parent(beside);
    AUTO_FREE char *installed = path_join(prefix, "share/judge/problems");
    return path_is_folder(installed) ? TAKE(installed) : path_join(prefix, "problems");
}

/* The folders in which a name is looked up, in order. */
static struct strlist search_folders(void)
{
    struct strlist folders = {0};
    strlist_add(&folders, "problems");
    const char *chosen = getenv("JUDGE_PATH");
    if (chosen)
        strlist_split(&folders, chosen, ":");
    char *shipped = shipped_folder();
    if (shipped)
        strlist_add_take(&folders, shipped);
    return folders;
}

/* The paths of all that might be a problem in FOLDER, which need not exist. */
static struct strlist candidates_in(const char *folder)
{
    struct strlist paths = {0};
    AUTO(listing) listing = {0};
    AUTO(error) unreadable = {0};
    if (listing_read(&listing, folder, &unreadable) < 0)
        return paths;
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *path = path_join(folder, entry->name);
        if (entry->kind == LISTED_FOLDER || archived_is_archive(path))
            strlist_add(&paths, path);
    }
    strlist_sort_natural(&paths);
    return paths;
}

/* NAME without case and punctuation. */
static char *name_key(const char *name)
{
    struct buffer key = {0};
    for (const unsigned char *letter = (const unsigned char *)name; *letter; letter++) {
        if (isalnum(*letter) || !isascii(*letter))
            buffer_append_char(&key, (char)tolower(*letter));
    }
    return buffer_take(&key);
}

void package_list_named(struct strlist *paths)
{
    AUTO(strlist) folders = search_folders();
    AUTO(map) owners = {0}; /* the first folder that has a name hides it in the others */
    for (size_t i = 0; i < folders.count; i++) {
        AUTO(strlist) candidates = candidates_in(folders.items[i]);
        ARRAY_EACH (path, &candidates) {
            AUTO_FREE char *name = archived_problem_name(*path);
            AUTO_FREE char *key = name_key(name);
            size_t owner = i;
            map_get(&owners, key, &owner);
            if (owner == i && package_is_problem(*path) && !is_copy(*path)) {
                map_put(&owners, key, i);
                strlist_add(paths, *path);
            }
        }
    }
}

/* Adds the problems in FOLDER that WANTED names: the one spelt just so, if there is one. */
static void find_in(const char *folder, const char *wanted, struct strlist *matches)
{
    AUTO_FREE char *wanted_key = name_key(wanted);
    AUTO(strlist) candidates = candidates_in(folder);
    ARRAY_EACH (path, &candidates) {
        AUTO_FREE char *name = archived_problem_name(*path);
        AUTO_FREE char *key = name_key(name);
        if (!text_equal(key, wanted_key) || !package_is_problem(*path) || is_copy(*path))
            continue;
        if (text_equal(name, wanted)) {
            strlist_release(matches);
            strlist_add(matches, *path);
            return;
        }
        strlist_add(matches, *path);
    }
}

/* The name of a problem that WANTED is a misspelling or a part of, or null. */
static char *suggest(const char *wanted)
{
    AUTO(strlist) paths = {0};
    AUTO(strlist) keys = {0};
    package_list_named(&paths);
    ARRAY_EACH (path, &paths) {
        AUTO_FREE char *name = archived_problem_name(*path);
        strlist_add_take(&keys, name_key(name));
    }
    AUTO_FREE char *key = name_key(wanted);
    const char *nearest = strlist_nearest(&keys, key);
    for (size_t i = 0; i < keys.count; i++) {
        if (nearest ? keys.items[i] == nearest : strlen(key) >= 3 && strstr(keys.items[i], key))
            return archived_problem_name(paths.items[i]);
    }
    return NULL;
}

static char *find_by_name(const char *name, struct error *error)
{
    AUTO(strlist) folders = search_folders();
    AUTO(strlist) matches = {0};
    for (size_t i = 0; i < folders.count && matches.count == 0; i++)
        find_in(folders.items[i], name, &matches);
    if (matches.count == 1)
        return xstrdup(matches.items[0]);
    if (matches.count > 1) {
        error_set(error, ERROR_INPUT, "\"%s\" could be %s or %s", name, matches.items[0],
                  matches.items[1]);
        return NULL;
    }
    /* Loading it will say what it lacks. */
    if (path_exists(name))
        return xstrdup(name);

    AUTO_FREE char *suggestion = suggest(name);
    if (suggestion)
        error_set(error, ERROR_INPUT, "unknown problem \"%s\"; did you mean \"%s\"?", name,
                  suggestion);
    else
        error_set(error, ERROR_INPUT, "unknown problem \"%s\"; `judge list` shows the names", name);
    return NULL;
}

char *package_find(const char *argument, struct error *error)
{
    bool is_path = strchr(argument, '/') || text_equal(argument, ".") || text_equal(argument, "..");
    if (!is_path && !(*argument && package_is_problem(argument)))
        return find_by_name(argument, error);
    if (path_exists(argument))
        return xstrdup(argument);
    error_set_errno(error, ERROR_INPUT, "%s", argument);
    return NULL;
}

static int list_below(const char *path, int depth, struct strlist *paths, struct error *error)
{
    bool is_package = package_is_package(path);
    const char *tests = is_package ? NULL : plain_tests_folder(path);
    if (is_package || tests)
        strlist_add(paths, path);
    if (is_package || depth == MOST_DEPTH)
        return 0;
    AUTO(strlist) tasks = {0}; /* of a contest, which come first and in its order */
    if (!tests && cms_contest_list(path, &tasks))
        strlist_add_all(paths, &tasks);

    AUTO(listing) listing = {0};
    if (listing_read(&listing, path, error) < 0)
        return -1;
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *below = path_join(path, entry->name);
        if (archived_is_archive(below) && !is_copy(below) && archived_holds_package(below))
            strlist_add(paths, below);
        if (entry->kind != LISTED_FOLDER || name_is_litter(entry->name) ||
            text_equal(entry->name, tests) || strlist_contains(&tasks, below))
            continue;
        /* A link may lead to a problem, but is not searched, as it may lead back here. */
        if (list_below(below, entry->is_link ? MOST_DEPTH : depth + 1, paths, error) < 0)
            return -1;
    }
    return 0;
}

int package_list(const char *path, struct strlist *paths, struct error *error)
{
    if (!archived_is_archive(path))
        return list_below(path, 0, paths, error);
    strlist_add(paths, path);
    return 0;
}
