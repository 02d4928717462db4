/* Puts the input file in place, and collects the output file.
 *
 * The output file is read when no process of the run is left, so it cannot change between being
 * looked at and being opened. */
#include "engine/run/named_files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/tree.h"
#include "engine/run/case_files.h"

int64_t named_files_room(const struct problem *problem, int input)
{
    struct stat status;
    if (!problem->named_files.input || fstat(input, &status) < 0)
        return 0;
    /* The input of a later pass is something that the validator wrote. */
    return MAX(status.st_size, problem->passes > 1 ? problem->validator_limits.output_bytes : 0);
}

int named_files_place(const struct named_files *files, int input, int folder, struct error *error)
{
    /* A submission's folder may hold both files from a run at home. */
    if (files->output && tree_remove_at(folder, files->output, error) < 0)
        return -1;
    if (!files->input)
        return 0;
    if (tree_remove_at(folder, files->input, error) < 0)
        return -1;
    return case_files_put(input, folder, files->input, error);
}

static int pour(int folder, const char *name, int64_t most_bytes, capture_sink *sink, void *context,
                struct error *error)
{
    /* The verdict must not depend on whether the judge is root. */
    if (faccessat(folder, name, R_OK, AT_EACCESS) < 0 && fchmodat(folder, name, 0600, 0) < 0)
        return error_errno(error, "cannot open up %s", name);
    AUTO_CLOSE int file = file_open_at(folder, name, O_NOFOLLOW, error);
    if (file < 0)
        return -1;

    AUTO_FREE char *chunk = xmalloc(CHUNK_BYTES);
    ssize_t count = 1;
    for (int64_t room = most_bytes; room > 0 && count > 0; room -= count) {
        count = fd_read_full(file, chunk, (size_t)MIN(room, CHUNK_BYTES));
        if (count < 0)
            return error_errno(error, "cannot read %s", name);
        if (count > 0 && sink(context, chunk, (size_t)count, error) < 0)
            return -1;
    }
    return 0;
}

int named_files_read(int folder, const char *name, int64_t most_bytes, capture_sink *sink,
                     void *context, char **complaint, struct error *error)
{
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) < 0) {
        if (errno != ENOENT)
            return error_errno(error, "cannot look for %s", name);
        *complaint = xasprintf("did not write the file %s", name);
        return 0;
    }
    if (!S_ISREG(status.st_mode)) {
        *complaint = xasprintf("made %s a %s, not a regular file", name,
                               S_ISLNK(status.st_mode)   ? "link"
                               : S_ISDIR(status.st_mode) ? "folder"
                                                         : "FIFO or socket");
        return 0;
    }
    return sink ? pour(folder, name, most_bytes, sink, context, error) : 0;
}

static int collect(int folder, const char *name, bool printed, struct capture *capture,
                   char **complaint, struct error *error)
{
    struct stat status;
    bool exists = fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0;
    if (named_files_read(folder, name, capture->output_limit, capture->output_sink,
                         capture->context, complaint, error) < 0)
        return -1;
    if (!exists && printed)
        replace_take(complaint, xasprintf("%s; it printed to stdout instead", *complaint));

    /* The sandbox counts the growth of the folder, which deleting the input would hide. */
    int64_t size = *complaint ? 0 : MIN(status.st_size, capture->output_limit + 1);
    capture->usage.written_bytes = MAX(capture->usage.written_bytes, size);
    return 0;
}

/* Stands between a run and the sinks that its caller gave. */
struct output_redirect {
    const struct capture *original;
    bool printed;
};

static int drop_output(void *context, const void *bytes, size_t length, struct error *error)
{
    (void)bytes;
    (void)error;
    ((struct output_redirect *)context)->printed |= length > 0;
    return 0;
}

static int pass_errors(void *context, const void *bytes, size_t length, struct error *error)
{
    const struct capture *original = ((struct output_redirect *)context)->original;
    return original->error_sink ? original->error_sink(original->context, bytes, length, error) : 0;
}

int named_files_run(const struct named_files *files, struct sandbox *sandbox,
                    const struct sandbox_command *command, struct capture *capture,
                    char **complaint, struct error *error)
{
    if (!files->input && !files->output)
        return capture_run(sandbox, command, capture, error);
    int folder = sandbox_scratch(sandbox);
    if (named_files_place(files, capture->input, folder, error) < 0)
        return -1;
    if (files->input)
        capture->input = -1;
    if (!files->output)
        return capture_run(sandbox, command, capture, error);

    const struct capture original = *capture;
    struct output_redirect redirect = {.original = &original};
    capture->output_sink = drop_output;
    capture->error_sink = pass_errors;
    capture->context = &redirect;
    int status = capture_run(sandbox, command, capture, error);
    capture->output_sink = original.output_sink;
    capture->error_sink = original.error_sink;
    capture->context = original.context;
    if (status < 0)
        return -1;
    return collect(folder, files->output, redirect.printed, capture, complaint, error);
}
