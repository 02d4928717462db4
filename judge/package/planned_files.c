/* Lists the files that a generation plans, by their paths. */
#include "package/planned_files.h"

#include <string.h>

#include "base/text.h"

/* Adds PATH of PLANNED, and the links to it. FILE is null if its contents are not known. */
static void add_file(struct planned_files *files, const struct planned_case *planned,
                     const char *path, const struct planned_file *file)
{
    size_t first = files->paths.count;
    strlist_add(&files->paths, path);
    ARRAY_EACH (link, &planned->links)
        strlist_addf(&files->paths, "%s%s", link->stem, case_extension_of(path));
    if (!file || file->kind == PLANNED_LINK)
        return;
    for (size_t i = first; i < files->paths.count; i++)
        map_put(&files->indexes, files->paths.items[i], files->known.count);
    ARRAY_PUSH(&files->known, file);
}

void planned_files_init(struct planned_files *files, const struct generation *generation)
{
    *files = (struct planned_files){0};
    ARRAY_EACH (planned, &generation->cases) {
        if (planned->input_path)
            add_file(files, planned, planned->input_path, NULL);
        ARRAY_EACH (file, &planned->files)
            add_file(files, planned, file->path, file);
    }
    strlist_sort(&files->paths);
}

void planned_files_release(struct planned_files *files)
{
    strlist_release(&files->paths);
    ARRAY_RELEASE(&files->known);
    map_release(&files->indexes);
}

static size_t first_not_before(const struct strlist *sorted, const char *text)
{
    size_t low = 0;
    for (size_t high = sorted->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(sorted->items[middle], text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void planned_files_list(const struct planned_files *files, const char *path,
                        struct listing *listing)
{
    AUTO_FREE char *start = xasprintf("%s/", path);
    for (size_t i = first_not_before(&files->paths, start);
         i < files->paths.count && text_starts_with(files->paths.items[i], start); i++) {
        const char *rest = files->paths.items[i] + strlen(start);
        size_t length = strcspn(rest, "/");
        ARRAY_PUSH(&listing->entries,
                   {xstrndup(rest, length), .kind = rest[length] ? LISTED_FOLDER : LISTED_FILE});
    }
    listing_sort(listing);
}

const struct planned_file *planned_files_find(const struct planned_files *files, const char *path)
{
    size_t index;
    return map_get(&files->indexes, path, &index) ? files->known.items[index] : NULL;
}
