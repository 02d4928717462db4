/* Has package/sources.c choose among a student's files, as it does for `judge run`. */
#include "classroom/assemble/unrepaired.h"

#include <string.h>

#include "base/map.h"
#include "base/path.h"
#include "package/sources.h"

char *unrepaired_gather(struct placed_files *placed_files, const struct selection *files,
                        size_t skip)
{
    if (files->files.count == 0)
        return NULL;
    AUTO(program) found = {0};
    AUTO(map) indexes = {0};
    for (size_t i = 0; i < files->files.count; i++) {
        const struct student_file *file = files->files.items[i];
        if (!file->path)
            continue;
        ARRAY_PUSH(&found.files, {.name = xstrdup(file->name + skip), .path = xstrdup(file->path)});
        map_put(&indexes, file->path, i);
    }
    AUTO(program) taken = {.name = xstrdup("the hand-in")};
    AUTO(strlist) too_large = {0};
    AUTO(error) refusal = {0};
    if (sources_gather_listed(&taken, &found, &too_large, &refusal) < 0)
        return xstrdup("its data files were left out, since they are too many, too large or "
                       "cannot be read");
    ARRAY_EACH (file, &taken.files) {
        size_t index = 0;
        map_get(&indexes, file->path, &index);
        ARRAY_PUSH(&placed_files->all, {.file = files->files.items[index],
                                        .name = TAKE(file->name),
                                        .role = FILE_ROLE_DATA,
                                        .as_is = true});
    }
    return too_large.count > 0 ? xasprintf("%s is too large, and was left out", too_large.items[0])
                               : NULL;
}

/* The innermost archive that holds all the source code in POOL, or "" if there is no such. Sets
 * *UNPACKS to whether archives hold all of it. */
static const char *find_top(const struct bundle *bundle, const struct selection *pool,
                            const struct languages *languages, bool *unpacks)
{
    const char *first = NULL;
    size_t shared = SIZE_MAX;
    *unpacks = true;
    ARRAY_EACH (file, &pool->files) {
        if (!student_file_is_source(*file, languages))
            continue;
        first = first ? first : (*file)->name;
        shared = placed_files_shared_length((*file)->name, first, shared);
        *unpacks &= bundle_archive_of(bundle, *file) != NULL;
    }
    const char *top = "";
    ARRAY_EACH (archive, &bundle->archives) {
        if (first && strlen(*archive) < shared && path_within(first, *archive))
            top = *archive;
    }
    return top;
}

/* Sources come first, since a report shows only so much of a program. */
static void assign_roles(struct placed_files *placed_files, const struct placed_files *gathered,
                         const struct languages *languages)
{
    for (int wants_sources = 1; wants_sources >= 0; wants_sources--) {
        ARRAY_EACH (placed, &gathered->all) {
            bool is_source = student_file_is_source(placed->file, languages);
            bool is_header = student_file_is_code(placed->file) && !placed->file->language;
            if (is_source != wants_sources)
                continue;
            ARRAY_PUSH(&placed_files->all, {.file = placed->file,
                                            .name = xstrdup(placed->name),
                                            .role = is_source   ? FILE_ROLE_COMPILED
                                                    : is_header ? FILE_ROLE_SPARE
                                                                : FILE_ROLE_DATA,
                                            .as_is = true});
        }
    }
}

void unrepaired_assemble(struct placed_files *placed_files, const struct bundle *bundle,
                         const struct selection *pool, const struct languages *languages)
{
    bool unpacks;
    const char *top = find_top(bundle, pool, languages, &unpacks);
    AUTO(selection) all = selection_with_leftovers(pool, bundle);
    AUTO(selection) files = {0};
    ARRAY_EACH (file, &all.files) {
        if (*top ? path_within((*file)->name, top) && strcmp((*file)->name, top) != 0
                 : unpacks || !bundle_archive_of(bundle, *file))
            ARRAY_PUSH(&files.files, *file);
    }
    AUTO(placed_files) gathered = {0};
    free(unrepaired_gather(&gathered, &files, *top ? strlen(top) + 1 : 0));
    assign_roles(placed_files, &gathered, languages);
    if (placed_files_drop_unstorable(placed_files) ||
        (placed_files->all.count > 0 && placed_files->all.items[0].role != FILE_ROLE_COMPILED))
        placed_files_release(placed_files);
}
