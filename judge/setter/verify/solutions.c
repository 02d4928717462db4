/* Gathers solutions as a user's submissions are gathered. */
#include "setter/verify/solutions.h"

#include "base/path.h"
#include "base/text.h"
#include "package/programs.h"
#include "package/sources.h"

static char *find_folder(const struct package *package, const char *path)
{
    AUTO(error) unresolved = {0};
    AUTO_FREE char *resolved = path_resolve(path, &unresolved);
    if (!resolved)
        return NULL;
    AUTO_FREE char *problems = path_parent(resolved);
    AUTO_FREE char *root = path_parent(problems);
    AUTO_FREE char *folder = xasprintf("%s/solutions/%s", root, package->problem->name);
    bool found = text_equal(path_name(problems), "problems") && path_is_folder(folder);
    return found ? TAKE(folder) : NULL;
}

static void add_solution(struct package *package, const char *folder, const char *name)
{
    AUTO(strlist) paths = {0};
    AUTO(error) error = {0};
    struct example example = {0};
    strlist_add_take(&paths, path_join(folder, name));
    if (sources_gather_submission(&example.program, &paths, &error) < 0) {
        strlist_add(&package->faults, error.message);
        program_release(&example.program);
        return;
    }
    replace_take(&example.program.name, path_join("solutions", name));
    ARRAY_PUSH(&example.expectations.rules,
               {.origin = xstrdup("the folder solutions"), .permitted = ONLY_AC});
    ARRAY_PUSH(&package->materials.examples, example);
}

void solutions_add(struct package *package, const char *path)
{
    AUTO_FREE char *folder = find_folder(package, path);
    AUTO(listing) listing = {0};
    AUTO(error) error = {0};
    if (folder && listing_read(&listing, folder, &error) < 0)
        strlist_add(&package->faults, error.message);
    ARRAY_EACH (entry, &listing.entries) {
        if (programs_includes(folder, entry))
            add_solution(package, folder, entry->name);
    }
}
