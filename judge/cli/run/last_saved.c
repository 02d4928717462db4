/* Looks through the nearest folders first, in case there are too many. */
#include "cli/run/last_saved.h"

#include <sys/stat.h>

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "language/language.h"
#include "package/clutter.h"
#include "package/listing.h"

enum {
    MOST_TREE_FOLDERS = 1000
};

struct source_search {
    struct languages languages;
    char *latest;
    int64_t saved_ns;
};

static void consider(struct source_search *search, const char *path)
{
    struct stat status;
    if (!languages_own(&search->languages, path) || clutter_is_path(path_name(path)) ||
        stat(path, &status) < 0 || timespec_to_ns(status.st_mtim) <= search->saved_ns)
        return;
    search->saved_ns = timespec_to_ns(status.st_mtim);
    replace_take(&search->latest, xstrdup(path));
}

/* Adds the folders in it to BELOW. */
static void look_in(struct source_search *search, const char *folder, struct strlist *below)
{
    AUTO(listing) listing = {0};
    AUTO(error) unreadable = {0};
    if (listing_read(&listing, folder, &unreadable) < 0)
        return;
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *path = path_join(text_equal(folder, ".") ? "" : folder, entry->name);
        if (entry->kind == LISTED_FILE)
            consider(search, path);
        else if (entry->kind == LISTED_FOLDER && !clutter_is_folder(entry->name) &&
                 below->count < MOST_TREE_FOLDERS)
            strlist_add(below, path);
    }
}

char *last_saved_source(const char *folder)
{
    struct source_search search = {.saved_ns = INT64_MIN};
    AUTO(error) reported_by_round = {0};
    AUTO(strlist) level = {0};
    if (languages_init(&search.languages, &reported_by_round) == 0)
        strlist_add(&level, folder);
    for (int depth = 0; depth <= LAST_SAVED_DEPTH; depth++) {
        AUTO(strlist) below = {0};
        ARRAY_EACH (path, &level)
            look_in(&search, *path, &below);
        SWAP(level, below);
    }
    languages_release(&search.languages);
    return search.latest;
}
