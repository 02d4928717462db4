/* Pairs the files of a program with those that were handed in. */
#include "classroom/marks/shown_sources.h"

#include <string.h>

#include "base/map.h"
#include "codec/digest.h"
#include "record/work.h"

enum {
    MOST_PASSED_OVER = 50
};

/* The file that was judged may have been given the name of one that was not. */
static void add_passed_over(struct source_files *sources, const struct student_file *file,
                            const struct facts *origins, size_t *room)
{
    AUTO_FREE char *name =
        xasprintf("%s%s", file->name, facts_get(origins, file->name) ? " (not judged)" : "");
    struct source_file *source = work_add_source(sources, name, file->path, room);
    source->handed_name = xstrdup(file->name);
    source->is_data = !student_file_is_code(file);
    source->passed_over = true;
}

static void add_judged(struct source_files *sources, const struct problem_attempt *entry,
                       struct map *shown)
{
    AUTO(map) code = {0};
    ARRAY_EACH (file, &entry->bundle->files) {
        if (student_file_is_code(file))
            map_put(&code, file->name, 0);
    }
    size_t room = WORK_MOST_SOURCE_BYTES;
    ARRAY_EACH (file, &entry->best->program.files) {
        const char *origin = facts_get(&entry->best->origins, file->name);
        struct source_file *source = work_add_source(sources, file->name, file->path, &room);
        source->handed_name = xstrdup(origin);
        source->is_data = !origin || !map_get(&code, origin, NULL);
        if (origin)
            map_put(shown, origin, 0);
    }
}

void shown_sources_add(struct source_files *sources, const struct assessment *assessment,
                       const struct problem_attempt *entry, const struct mark *mark)
{
    static const struct facts no_origins;
    AUTO(map) shown = {0};
    if (!entry && (assessment->prepared.count == 0 || mark->status == MARK_MISSING))
        return;
    if (entry && entry->best)
        add_judged(sources, entry, &shown);
    const struct bundle *bundle = entry ? entry->bundle : assessment->prepared.items[0].bundle;
    const struct facts *origins = entry && entry->best ? &entry->best->origins : &no_origins;
    size_t room = WORK_MOST_SOURCE_BYTES;
    size_t count = 0;
    for (int pass = 0; pass < 2; pass++) { /* the code comes first, in case there are too many */
        ARRAY_EACH (file, &bundle->files) {
            bool is_for_another = entry && file->problem != NO_PROBLEM &&
                                  file->problem != entry->problem &&
                                  file->folder_problem != entry->problem;
            if (student_file_is_code(file) == (pass == 0) && !is_for_another &&
                !map_get(&shown, file->name, NULL) && count++ < MOST_PASSED_OVER)
                add_passed_over(sources, file, origins, &room);
        }
    }
}

void shown_sources_sign(const struct source_files *sources, struct mark *mark)
{
    struct hasher *hasher = hasher_new();
    ARRAY_EACH (file, &sources->all) {
        if (!file->passed_over && !file->is_data)
            hasher_add(hasher, file->text.data, file->text.length);
    }
    memcpy(mark->code_digest, hasher_finish(hasher).hex, sizeof mark->code_digest - 1);
}
