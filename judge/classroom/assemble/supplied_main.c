/* Looks for a main among the files that a problem adds to a submission. */
#include "classroom/assemble/supplied_main.h"

#include "base/file.h"
#include "base/path.h"
#include "classroom/assemble/bundle.h"
#include "source/outline.h"

/* Where a language has usual names for the start, a main in another file is only for trying it. */
static bool is_start(const struct program_file *file, const struct language *language)
{
    AUTO_FREE char *stem = path_stem(file->name);
    if (language->entry != ENTRY_NONE)
        return strlist_contains(&language->entry_points,
                                language->entry == ENTRY_CLASS ? stem : file->name);
    const struct dialect *dialect = dialect_find(language->counts_as);
    if (!dialect)
        return path_matches(file->name, BUNDLE_USUAL_STARTS);

    AUTO(buffer) text = {0};
    AUTO(error) ignored = {0}; /* a file that cannot be read is reported when it is built */
    if (file_read_start(file->path, BUNDLE_MOST_CODE_BYTES, &text, &ignored) < 0)
        return false;
    AUTO(outline) outline;
    outline_init(&outline, dialect, buffer_text(&text), text.length);
    return strlist_contains(&outline.definitions, "main");
}

const char *problem_supplied_main(const struct problem *problem, const struct language *language)
{
    const struct program *added = problem ? problem_inclusion(problem, language->counts_as) : NULL;
    for (size_t i = 0; added && i < added->files.count; i++) {
        const struct program_file *file = &added->files.items[i];
        if (language_owns(language, file->name) && (added->entry_point || is_start(file, language)))
            return file->name;
    }
    return NULL;
}
