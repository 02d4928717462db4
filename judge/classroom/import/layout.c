/* A platform must find more students than it leaves out, and of those that do, the one that leaves
 * out fewest wins. One student's file names may look like another platform's, but cannot make
 * everybody else's do so. */
#include "classroom/import/layout.h"

#include <string.h>

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/assemble/problem_match.h"
#include "classroom/import/filename.h"
#include "classroom/import/scan.h"

#define MANIFESTS "problem.yaml problem.xml domjudge-problem.ini"

/* Names that are usual in one project, and are no student's. */
#define PROJECT_PARTS                                                                      \
    "main main.* solution.* program.* *.h *.hpp src source include lib bin obj build out " \
    "target debug release test tests test.* report.* screenshot* notes.* input.* output.*"

enum {
    MOST_WRAPPERS = 3
};

/* The earlier one wins a tie, so the looser patterns come later. */
static const struct platform *const platforms[] = {
    &gradescope_platform,  &moodle_platform, &blackboard_platform,
    &brightspace_platform, &canvas_platform,
};

struct layout_search {
    const struct inventory *inventory;
    const struct strlist *problems;
};

/* What stands at the top of a folder, if it is read as a plain class. */
struct top_level {
    struct strlist names;   /* a folder's has a slash after it */
    struct map students;    /* the same, for looking up */
    struct map programmers; /* those with more than a document */
    size_t project_parts;
    char *folder; /* that of the first student who has one */
    const char *manifest;
};

void claim_release(struct claim *claim)
{
    free(claim->id);
    free(claim->other_id);
    free(claim->name);
}

void layout_release(struct layout *layout)
{
    replace_take(&layout->root, NULL);
}

const char *layout_entry(const struct layout *layout, const struct inventory_item *item)
{
    const char *entry = item->name;
    return scan_text(&entry, layout->root) ? entry : NULL;
}

bool layout_claim(const struct layout *layout, const struct inventory_item *item,
                  struct claim *claim)
{
    const char *entry = layout_entry(layout, item);
    /* macOS shadows each file with one that has this before its name. */
    return entry && !text_starts_with(entry, "._") &&
           layout->platform->claim(entry, item->is_folder, claim);
}

static bool may_hold_program(const char *entry, const struct inventory_item *item)
{
    return item->is_folder || strchr(entry, '/') ||
           (filename_kind(entry) != FILE_DOCUMENT && !path_matches(entry, "*.txt"));
}

/* How many of those who would be students in a plain class the layout leaves out; or SIZE_MAX if it
 * does not find more than that. */
static size_t count_left_out(const struct layout *layout, const struct inventory *inventory)
{
    const struct layout plain = {&plain_platform, layout->root};
    AUTO(map) ids = {0};
    AUTO(map) students = {0};
    AUTO(map) others = {0};
    ARRAY_EACH (item, &inventory->items) {
        AUTO(claim) claim = {0};
        if (!layout_claim(layout, item, &claim))
            continue;
        AUTO_FREE char *key = xasprintf("%s/%s", claim.id, claim.name);
        if (map_get(&students, key, NULL))
            continue;
        AUTO_FREE char *id = xasprintf("%s %s", claim.id, claim.other_id ? claim.other_id : "");
        map_put(&ids, id, 0);
        map_put(&students, key, 0);
    }
    if (ids.count == 0)
        return SIZE_MAX;
    ARRAY_EACH (item, &inventory->items) {
        AUTO(claim) claim = {0};
        AUTO(claim) other = {0};
        if (!layout_claim(layout, item, &claim) && layout_claim(&plain, item, &other) &&
            may_hold_program(layout_entry(layout, item), item))
            map_put(&others, other.id, 0);
    }
    /* A number that several names share is no id, but a year or the like. */
    return ids.count > others.count + (students.count - ids.count) ? others.count : SIZE_MAX;
}

static const struct platform *elect(char *root, const struct inventory *inventory)
{
    const struct platform *winner = NULL;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(platforms) && fewest > 0; i++) {
        size_t left_out = count_left_out(&(struct layout){platforms[i], root}, inventory);
        if (left_out < fewest) {
            winner = platforms[i];
            fewest = left_out;
        }
    }
    return winner;
}

static void top_level_release(struct top_level *top_level)
{
    strlist_release(&top_level->names);
    map_release(&top_level->students);
    map_release(&top_level->programmers);
    free(top_level->folder);
}

static bool is_project_part(const char *name, const struct strlist *problems)
{
    return path_matches(name, PROJECT_PARTS) || problem_match_is_problem(name, problems);
}

static struct top_level top_level_of(char *root, const struct layout_search *search)
{
    const struct layout plain = {&plain_platform, root};
    struct top_level top_level = {0};
    ARRAY_EACH (item, &search->inventory->items) {
        const char *entry = layout_entry(&plain, item);
        if (entry && !strchr(entry, '/') && path_matches(entry, MANIFESTS))
            top_level.manifest = item->name;
        AUTO(claim) claim = {0};
        if (!entry || !layout_claim(&plain, item, &claim))
            continue;
        AUTO_FREE char *top = scan_copy(entry, strchrnul(entry, '/'));
        bool in_folder = claim.file != entry;
        AUTO_FREE char *key = xasprintf("%s%s", top, in_folder ? "/" : "");
        if (map_get(&top_level.students, key, NULL))
            continue;
        map_put(&top_level.students, key, 0);
        strlist_add(&top_level.names, key);
        top_level.project_parts += is_project_part(top, search->problems);
        if (may_hold_program(entry, item))
            map_put(&top_level.programmers, key, 0);
        if (in_folder && !top_level.folder)
            top_level.folder = xasprintf("%s%s", root, key);
    }
    return top_level;
}

/* "a (1).c" beside "a.c" is a copy, but "student-1.c" alone is not. */
static size_t count_copies(const struct top_level *top_level)
{
    size_t copies = 0;
    ARRAY_EACH (name, &top_level->names) {
        AUTO_FREE char *original = filename_original(*name, NULL);
        copies += !text_equal(original, *name) && map_get(&top_level->students, original, NULL);
    }
    return copies;
}

/* A lone folder is either wrapped round the class, or is the class's only student. */
static bool is_wrapper(const struct top_level *outside, const struct layout_search *search)
{
    if (!outside->folder || outside->programmers.count > 1)
        return false;
    if (elect(outside->folder, search->inventory))
        return true;
    AUTO(top_level) inside = top_level_of(outside->folder, search);
    size_t named = inside.students.count - inside.project_parts;
    size_t beside = outside->students.count - 1; /* documents, which would be nobody's */
    bool holds_class = named > inside.project_parts &&
                       (named > 1 + count_copies(&inside) || inside.folder) && named > 2 * beside;
    return holds_class || (inside.manifest && beside == 0);
}

int layout_find(struct layout *layout, const struct inventory *inventory,
                const struct strlist *problems, struct error *error)
{
    const struct layout_search search = {inventory, problems};
    layout->root = xstrdup("");
    for (int wrappers = 0; !(layout->platform = elect(layout->root, inventory)); wrappers++) {
        AUTO(top_level) top_level = top_level_of(layout->root, &search);
        if (top_level.manifest)
            return error_input(error, "holds %s, so it is a problem and not a class",
                               top_level.manifest);
        if (wrappers == MOST_WRAPPERS || !is_wrapper(&top_level, &search)) {
            layout->platform = &plain_platform;
            break;
        }
        replace_take(&layout->root, TAKE(top_level.folder));
    }
    return 0;
}

const struct platform *layout_platform_titled(const char *title)
{
    for (size_t i = 0; i < COUNT_OF(platforms); i++) {
        if (text_equal(platforms[i]->title, title))
            return platforms[i];
    }
    return &plain_platform;
}
