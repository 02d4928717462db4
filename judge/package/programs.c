/* Telling the programs in a folder from what else lies there. */
#include "package/programs.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "package/sources.h"
#include "package/testlib.h"

enum {
    SNIFFED_BYTES = 1024
};

static const char *const header_extensions[] = {".h", ".hh", ".hpp", ".hxx", NULL};
static const char *const c_extensions[] = {".c", ".cc", ".cpp", ".cxx", ".c++", NULL};
static const char *const other_extensions[] = {".md",  ".txt", ".yaml", ".disabled", ".in",
                                               ".ans", ".out", ".log",  NULL};

static bool has_extension(const char *name, const char *const *extensions)
{
    while (*extensions && strcasecmp(path_extension(name), *extensions) != 0)
        extensions++;
    return *extensions != NULL;
}

bool programs_is_c_file(const char *name)
{
    return has_extension(name, c_extensions) || has_extension(name, header_extensions);
}

void programs_release(struct programs *programs)
{
    ARRAY_EACH (program, &programs->list)
        program_release(program);
    ARRAY_RELEASE(&programs->list);
}

bool programs_includes(const char *folder, const struct listed *entry)
{
    const char *name = entry->name;
    if (name_is_litter(name) || has_extension(name, header_extensions) ||
        has_extension(name, other_extensions) || text_starts_with(name, "README") ||
        text_equal(name, "Makefile"))
        return false;
    AUTO_FREE char *path = path_join(folder, name);
    AUTO(buffer) start = {0};
    AUTO(error) unreadable = {0}; /* gathering it will say so, unless it is a folder */
    return file_read_start(path, SNIFFED_BYTES, &start, &unreadable) < 0 ||
           !encoding_is_binary(&start);
}

int programs_add_headers(struct program *program, const char *folder, struct error *error)
{
    bool is_c = false;
    ARRAY_EACH (file, &program->files)
        is_c |= has_extension(file->name, c_extensions);
    AUTO(listing) listing = {0};
    if (is_c && listing_read(&listing, folder, error) < 0)
        return -1;
    ARRAY_EACH (entry, &listing.entries) {
        if (entry->kind != LISTED_FILE || !has_extension(entry->name, header_extensions) ||
            program_find_file(program, entry->name))
            continue;
        AUTO_FREE char *path = path_join(folder, entry->name);
        program_add_file(program, entry->name, path);
    }
    return 0;
}

int programs_gather(struct program *program, const char *path, const char *name,
                    struct error *error)
{
    AUTO_FREE char *folder = path_parent(path);
    if (sources_gather_packaged(program, path, name, error) < 0)
        return -1;
    return path_is_file(path) ? programs_add_headers(program, folder, error) : 0;
}

static void add_program(struct loader *loader, enum severity severity, const char *path,
                        const char *name, struct programs *programs)
{
    AUTO(program) program = {0};
    if (!loader_try(loader, severity, programs_gather(&program, path, name, &loader->error)))
        return;
    ARRAY_PUSH(&programs->list, program);
    program = (struct program){0};
}

void programs_read(struct loader *loader, enum severity severity, const char *name,
                   struct programs *programs)
{
    AUTO_FREE char *folder = loader_path(loader, name);
    AUTO(listing) listing = {0};
    loader_list(loader, severity, name, &listing);
    if (listing_find(&listing, "build", "") || listing_find(&listing, "run", "")) {
        add_program(loader, severity, folder, name, programs);
        return;
    }
    ARRAY_EACH (entry, &listing.entries) {
        AUTO_FREE char *path = path_join(folder, entry->name);
        /* BAPCtools once left its templates in each new package. */
        if (programs_includes(folder, entry) && !text_ends_with(entry->name, ".template"))
            add_program(loader, severity, path, entry->name, programs);
    }
}

void programs_add_input_validator(struct loader *loader, const struct program *program)
{
    const char *extension = path_extension(program->files.items->name);
    struct input_validator validator = {.kind = VALIDATOR_KATTIS};
    enum testlib_role role = TESTLIB_NONE;
    program_copy(&validator.program, program);
    if (!loader_try(loader, loader_generation_severity(loader),
                    testlib_adopt(&validator.program, loader->problem, &role, &loader->error))) {
        program_release(&validator.program);
        return;
    }
    if (role == TESTLIB_VALIDATOR)
        validator.kind = VALIDATOR_TESTLIB;
    if (program->files.count == 1 && text_equal(extension, ".ctd"))
        validator.kind = VALIDATOR_CHECKTESTDATA;
    if (program->files.count == 1 && text_equal(extension, ".viva"))
        validator.kind = VALIDATOR_VIVA;
    ARRAY_PUSH(&loader->materials->input_validators, validator);
}
