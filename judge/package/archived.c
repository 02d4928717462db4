/* Unpacking problems. */
#include "package/archived.h"

#include <string.h>

#include "base/path.h"
#include "codec/archive.h"
#include "package/readers.h"

#define MOST_UNPACKED_BYTES (4096 * MIB)

enum {
    MOST_ENTRIES = 500000
};

static const struct unpack_rules rules = {.most_bytes = MOST_UNPACKED_BYTES,
                                          .most_entries = MOST_ENTRIES};

bool archived_is_archive(const char *path)
{
    return unpack_extension_length(path_name(path)) > 0 && path_is_file(path);
}

bool archived_holds_package(const char *path)
{
    static const char *const signs[] = {"problem.yaml", "problem.xml", "domjudge-problem.ini",
                                        "task.yaml", "subtasks.json"};
    AUTO(strlist) names = {0};
    AUTO(error) unreadable = {0};
    if (unpack_list(path, &rules, &names, &unreadable) < 0)
        return false;
    ARRAY_EACH (name, &names) {
        const char *slash = strchr(*name, '/');
        for (size_t i = 0; i < COUNT_OF(signs); i++) {
            if (strcmp(slash ? slash + 1 : *name, signs[i]) == 0)
                return true;
        }
    }
    return false;
}

char *archived_unpack(const char *path, struct workspace *workspace, struct error *error)
{
    AUTO(listing) listing = {0};
    if (workspace_init(workspace, NULL, error) < 0 ||
        unpack_archive(path, workspace->path, &rules, error) < 0 ||
        listing_read(&listing, workspace->path, error) < 0)
        return NULL;

    const struct listed *only = NULL;
    size_t count = 0;
    ARRAY_EACH (entry, &listing.entries) {
        if (!name_is_litter(entry->name)) {
            only = entry;
            count++;
        }
    }
    bool is_wrapped =
        count == 1 && only->kind == LISTED_FOLDER && reader_of(workspace->path) == &plain_reader;
    return is_wrapped ? path_join(workspace->path, only->name) : xstrdup(workspace->path);
}

char *archived_problem_name(const char *path)
{
    const char *name = path_name(path);
    size_t extension_length = archived_is_archive(path) ? unpack_extension_length(name) : 0;
    return xstrndup(name, strlen(name) - extension_length);
}
