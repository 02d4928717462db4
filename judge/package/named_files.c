/* The names of the files that take the place of stdin and stdout. */
#include <limits.h>
#include <string.h>

#include "base/text.h"
#include "package/package.h"

static int set_name(char **slot, const char *name, const char *role, const char *stream,
                    struct error *error)
{
    if (!name)
        return 0;
    if (!*name || strchr(name, '/') || text_equal(name, ".") || text_equal(name, "..") ||
        strlen(name) > NAME_MAX)
        return error_input(error, "the %s file needs a plain name with no folder, not \"%.80s\"",
                           role, name);
    replace_take(slot, text_equal(name, stream) ? NULL : xstrdup(name));
    return 0;
}

int package_use_files(struct package *package, const char *input, const char *output,
                      struct error *error)
{
    struct problem *problem = package->problem;
    struct named_files *files = &problem->named_files;
    if (set_name(&files->input, input, "input", "stdin", error) < 0 ||
        set_name(&files->output, output, "output", "stdout", error) < 0)
        return -1;
    if (!files->input && !files->output)
        return 0;
    if (problem->interactive)
        return error_input(error, "an interactive problem cannot use named files");
    if (text_equal(files->input, files->output))
        return error_input(error, "the input file and the output file are both called \"%s\"",
                           files->input);
    if (problem->file_writing == WRITING_FORBIDDEN)
        problem->file_writing = WRITING_ALLOWED;
    return 0;
}
