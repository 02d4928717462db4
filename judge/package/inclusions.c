/* Reads one language's folder in include/. */
#include "package/inclusions.h"

#include "base/path.h"
#include "package/sources.h"

/* An included runner may keep the parts of a submission apart, such as an encoder and a decoder, by
 * giving each a process. No format has a way to say so. */
enum {
    RUNNER_PROCESSES = 8
};

void inclusions_add(struct loader *loader, const char *folder, const char *language)
{
    struct problem *problem = loader->problem;
    AUTO_FREE char *name = path_join(folder, language);
    AUTO_FREE char *path = loader_path(loader, name);
    ARRAY_PUSH(&problem->inclusions, {.language = xstrdup(language)});
    struct program *files = &ARRAY_LAST(&problem->inclusions)->files;
    files->from_package = true;
    loader_try(loader, SEVERITY_FATAL, sources_gather_data(files, path, name, &loader->error));
    if (program_present(files))
        problem->limits.processes = RUNNER_PROCESSES;
}
