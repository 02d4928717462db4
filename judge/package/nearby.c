/* Finds the problem that a source file is meant for, by looking around it. */
#include <errno.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "package/archived.h"
#include "package/contest_folder.h"
#include "package/readers.h"

enum {
    MOST_NAMED = 4 /* in the message about several */
};

/* Paths are absolute. */
struct surroundings {
    const char *folder; /* of the file */
    const char *stem;
    const char *extension;
};

typedef void search(const struct surroundings *around, struct strlist *found);

/* Any archive passes for a problem when it is asked for, but not when it only lies about. */
static bool holds_problem(const char *path)
{
    return archived_is_archive(path) ? archived_holds_package(path)
                                     : path_is_folder(path) && package_is_problem(path);
}

/* Adds the problems in FOLDER that are called NAME, or all if that is null. An archive that lies
 * unpacked beside itself counts once. */
static void add_problems_in(const char *folder, const char *name, struct strlist *found)
{
    AUTO(listing) listing = {0};
    AUTO(error) unreadable = {0};
    if (listing_read(&listing, folder, &unreadable) < 0)
        return;
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *path = path_join(folder, entry->name);
        AUTO_FREE char *own_name = archived_problem_name(path);
        AUTO_FREE char *unpacked = path_join(folder, own_name);
        if ((!name || strcasecmp(own_name, name) == 0) && !name_is_litter(entry->name) &&
            !strlist_contains(found, unpacked) && holds_problem(path))
            strlist_add(found, path);
    }
}

static void search_own_package(const struct surroundings *around, struct strlist *found)
{
    if (package_is_package(around->folder))
        strlist_add(found, around->folder);
}

static void add_namesakes(const char *folder, const char *name, struct strlist *found)
{
    static const char *const shelves[] = {"tests", "test", "problems"};
    add_problems_in(folder, name, found);
    for (size_t i = 0; i < COUNT_OF(shelves); i++) {
        AUTO_FREE char *shelf = path_join(folder, shelves[i]);
        add_problems_in(shelf, name, found);
    }
}

/* a2.cpp and a_slow.py are for the problem "a" too. */
static void search_namesakes(const struct surroundings *around, struct strlist *found)
{
    add_namesakes(around->folder, around->stem, found);
    if (found->count == 0 && contest_folder_is_lettered(around->stem) && around->stem[1])
        add_namesakes(around->folder, (const char[]){*around->stem, '\0'}, found);
}

static void search_own_tests(const struct surroundings *around, struct strlist *found)
{
    if (text_equal(plain_tests_folder(around->folder), ""))
        strlist_add(found, around->folder);
}

static void search_below(const struct surroundings *around, struct strlist *found)
{
    AUTO(strlist) all = {0};
    add_problems_in(around->folder, NULL, &all);
    const char *tests = plain_tests_folder(around->folder);
    ARRAY_EACH (path, &all) {
        /* Beside a.c and b.c, the folder b is not for a.c. */
        AUTO_FREE char *owner = xasprintf("%s%s", *path, around->extension);
        bool is_other_letter = contest_folder_is_lettered(around->stem) &&
                               contest_folder_is_lettered(path_name(*path)) &&
                               strncasecmp(around->stem, path_name(*path), 1) != 0;
        if (text_equal(path_name(*path), tests) || !(path_is_file(owner) || is_other_letter))
            strlist_add(found, *path);
    }

    /* The folder above tests/ has a better name, and may hold the judge.yaml. */
    if (found->count == 1 && text_equal(path_name(found->items[0]), tests)) {
        AUTO_FREE char *settings = path_join(found->items[0], "judge.yaml");
        if (!package_is_package(found->items[0]) && !path_exists(settings))
            replace_take(&found->items[0], xstrdup(around->folder));
    }
}

/* A package that holds the file; or problems/NAME for solutions/NAME/... and solutions/NAME.c. */
static void search_above(const struct surroundings *around, struct strlist *found)
{
    AUTO_FREE char *folder = xstrdup(around->folder);
    AUTO_FREE char *name = xstrdup(around->stem);
    while (found->count == 0 && !text_equal(folder, "/")) {
        AUTO_FREE char *parent = path_parent(folder);
        AUTO_FREE char *problems = path_join(parent, "problems");
        if (package_is_package(folder))
            strlist_add(found, folder);
        else if (text_equal(path_name(folder), "solutions"))
            add_problems_in(problems, name, found);
        replace_take(&name, xstrdup(path_name(folder)));
        replace_take(&folder, TAKE(parent));
    }
}

/* A solver may have inputs that have no answers yet, or nothing but a problem's settings. */
static void search_unanswered(const struct surroundings *around, struct strlist *found)
{
    static const char *const shelves[] = {"", "tests", "test"};
    for (size_t i = 0; i < COUNT_OF(shelves) && found->count == 0; i++) {
        AUTO_FREE char *name = path_join(shelves[i], around->stem);
        if (plain_holds_inputs(around->folder, name))
            strlist_add_take(found, path_join(around->folder, name));
    }
    AUTO_FREE char *settings = path_join(around->folder, "judge.yaml");
    if (found->count == 0 &&
        (path_is_file(settings) ||
         plain_holds_inputs(around->folder, plain_likely_tests_folder(around->folder))))
        strlist_add(found, around->folder);
}

/* PATH as the user would type it. */
static char *shortened(const char *path)
{
    AUTO_FREE char *current = realpath(".", NULL);
    if (!current || !path_within(path, current))
        return xstrdup(path);
    const char *rest = path + strlen(current);
    rest += *rest == '/';
    return xstrdup(*rest ? rest : ".");
}

static void refuse_several(const char *source, const struct strlist *found, struct error *error)
{
    AUTO(strlist) names = {0};
    for (size_t i = 0; i < found->count && i < MOST_NAMED; i++)
        strlist_add_take(&names, shortened(found->items[i]));
    AUTO_FREE char *list = strlist_join(&names, ", ");
    error_set(error, ERROR_INPUT, "several problems lie beside %s (%s%s); name one before the file",
              source, list, found->count > MOST_NAMED ? ", ..." : "");
}

char *package_find_nearby(const char *source, struct error *error)
{
    static search *const searches[] = {search_own_package, search_namesakes, search_own_tests,
                                       search_below,       search_above,     search_unanswered};
    AUTO_FREE char *parent = path_parent(source);
    AUTO_FREE char *folder = path_resolve(parent, error);
    if (!folder) {
        error_set_kind(error, ERROR_INPUT);
        return NULL;
    }
    AUTO_FREE char *stem = path_stem(source);
    const struct surroundings around = {folder, stem, path_extension(source)};
    AUTO(strlist) found = {0};
    for (size_t i = 0; i < COUNT_OF(searches) && found.count == 0; i++)
        searches[i](&around, &found);
    if (found.count == 1)
        return shortened(found.items[0]);
    if (found.count > 1) {
        refuse_several(source, &found, error);
        return NULL;
    }
    error_set(error, ERROR_INPUT,
              "no problem or tests lie beside %s; name a problem before the file, or add tests "
              "such as 1.in and 1.ans. `judge try` runs it without any",
              source);
    error->code = ENODATA;
    return NULL;
}
