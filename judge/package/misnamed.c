/* Finds "problem.yml", "Judge.yaml", "test-group.yaml", and the "judge.yaml.txt" of Notepad. */
#include "package/misnamed.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"

enum {
    MOST_SLIPS = 2
};

static bool has_extension(const char *name, const char *extension)
{
    return strcasecmp(path_extension(name), extension) == 0;
}

/* The name that was likely meant, or null. */
static char *find_meant(const char *folder, const struct listing *listing, const char *name,
                        const char *const *names)
{
    AUTO_FREE char *bare = has_extension(name, ".txt") ? path_stem(name) : xstrdup(name);
    if (!has_extension(bare, ".yaml") && !has_extension(bare, ".yml"))
        return NULL;
    AUTO_FREE char *stem = path_stem(bare);
    AUTO_FREE char *mended = xasprintf("%s.yaml", stem);
    if (listing_find(listing, stem, ".in") && *folder)
        return TAKE(mended);
    for (; *names; names++) {
        if (text_distance(mended, *names) <= MOST_SLIPS)
            return xstrdup(*names);
    }
    return NULL;
}

void misnamed_check(struct loader *loader, const char *folder, const struct listing *listing,
                    const char *const *names)
{
    struct strlist *notes = &loader->problem->notes;
    ARRAY_EACH (entry, &listing->entries) {
        AUTO_FREE char *meant = find_meant(folder, listing, entry->name, names);
        if (!meant || listing_find(listing, meant, ""))
            continue;
        AUTO_FREE char *name = path_join(folder, entry->name);
        loader_report(loader, SEVERITY_WARNING, name, "not read; did you mean %s?", meant);
        if (notes->count < LOADER_MOST_NOTES)
            strlist_addf(notes, "%s was not read; did you mean %s?", name, meant);
    }
}
