/* Finds the files that a statement needs beside it. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "package/sources.h"
#include "report/statement.h"
#include "statement/prose_html.h"

static bool is_in_package(const char *path, const char *package)
{
    AUTO(error) ignored = {0};
    AUTO_FREE char *resolved = package ? path_resolve(package, &ignored) : NULL;
    return resolved && path_within(path, resolved);
}

char *statement_find_file(const struct problem *problem, const char *path, const char *name)
{
    AUTO(error) ignored = {0};
    AUTO_FREE char *folder = path_parent(path);
    AUTO_FREE char *beside = path_join(folder, name);
    AUTO_FREE char *resolved = path_resolve(beside, &ignored);
    bool is_own =
        resolved && path_is_file(resolved) &&
        (is_in_package(resolved, problem->path) || is_in_package(resolved, problem->base_path));
    return is_own ? TAKE(resolved) : NULL;
}

struct image_search {
    struct gallery gallery;
    const struct problem *problem;
    const char *path;
    struct program *files;
    struct strlist *missing;
};

/* LaTeX lets a name leave out its extension. */
static bool add_image(struct gallery *gallery, const char *name, struct buffer *address)
{
    static const char *const extensions[] = {"", ".pdf", ".png", ".jpg", ".jpeg"};
    (void)address;
    struct image_search *search = (struct image_search *)gallery;
    while (text_starts_with(name, "./"))
        name += 2;
    bool is_below = *name != '/' && !strstr(name, "../");
    for (size_t i = 0; is_below && i < COUNT_OF(extensions); i++) {
        AUTO_FREE char *whole = xasprintf("%s%s", name, extensions[i]);
        AUTO_FREE char *found = statement_find_file(search->problem, search->path, whole);
        if (found) {
            program_add_file(search->files, whole, found);
            return true;
        }
    }
    strlist_add_unique(search->missing, name);
    return false;
}

int statement_list_files(const struct problem *problem, const char *path, const char *text,
                         struct program *files, struct strlist *missing, struct error *error)
{
    struct image_search search = {{add_image}, problem, path, files, missing};
    AUTO(buffer) page = {0};
    bool is_markdown = text_ends_with(path, ".md");
    (is_markdown ? prose_html_from_markdown : prose_html_from_latex)(&page, text, &search.gallery);

    /* Macros and \input may reach any file, but the package's own folder also has the secrets. */
    AUTO_FREE char *folder = path_parent(path);
    if (is_markdown || text_equal(folder, problem->path) || text_equal(folder, problem->base_path))
        return 0;
    AUTO(program) beside = {0};
    if (sources_gather_data(&beside, folder, "the statement's folder", error) < 0)
        return -1;
    ARRAY_EACH (file, &beside.files) {
        AUTO_FREE char *found = statement_find_file(problem, path, file->name);
        AUTO_FREE char *stem = path_stem(file->name);
        if (found && !path_matches(file->name, "problem.*tex problem.*md problem.*pdf") &&
            (strstr(text, path_name(stem)) || strstr(text, "\\input") || strstr(text, "#1")))
            program_add_file(files, file->name, found);
    }
    return 0;
}
