/* Opens and copies test data. A sandbox never gets a descriptor of the files themselves. */
#include "engine/material.h"

#include <unistd.h>

#include "base/file.h"
#include "codec/encoding.h"
#include "sandbox/stream.h"

static int end_last_line(int file, struct error *error)
{
    char last = '\n';
    off_t size = lseek(file, 0, SEEK_END);
    if (size < 0 || (size > 0 && pread(file, &last, 1, size - 1) != 1))
        return error_errno(error, "cannot read");
    return last == '\n' ? 0 : fd_write_all(file, "\n", 1, error);
}

static int copy_sealed(const char *path, unsigned *quirks, bool is_input, struct error *error)
{
    AUTO_CLOSE int file = file_open(path, error);
    AUTO_CLOSE int copy = file < 0 ? -1 : input_create(error);
    if (copy < 0)
        return -1;
    int status =
        quirks ? encoding_normalize_stream(file, copy, quirks, error) : fd_copy(file, copy, error);
    if (status < 0 || (quirks && is_input && end_last_line(copy, error) < 0) ||
        input_seal(copy, error) < 0)
        return error_wrap(error, "%s", path);
    return fd_take(&copy);
}

int material_copy(const char *path, unsigned *quirks, struct error *error)
{
    return copy_sealed(path, quirks, false, error);
}

int material_copy_input(const char *path, unsigned *quirks, struct error *error)
{
    return copy_sealed(path, quirks, true, error);
}

/* An answer may be huge, so it is read in place unless it has to be converted. */
static int open_answer(const char *path, unsigned *quirks, struct error *error)
{
    AUTO_CLOSE int file = file_open(path, error);
    unsigned found = 0;
    if (file < 0 || !quirks)
        return fd_take(&file);
    if (encoding_normalize_stream(file, -1, &found, error) < 0)
        return error_wrap(error, "%s", path);
    return found ? material_copy(path, quirks, error) : fd_take(&file);
}

int material_open(struct material *material, const struct test_case *test, struct error *error)
{
    *material = NO_MATERIAL;
    unsigned *quirks = test->loose_text ? &material->quirks : NULL;
    if (test->input_path) {
        material->input = material_copy_input(test->input_path, quirks, error);
        if (material->input < 0)
            return error_wrap(error, "cannot read the input");
    }
    if (test->answer_path) {
        material->answer = open_answer(test->answer_path, quirks, error);
        if (material->answer < 0)
            return error_wrap(error, "cannot read the answer");
    }
    return 0;
}

void material_release(struct material *material)
{
    fd_close(&material->input);
    fd_close(&material->answer);
}

int material_put(int fd, int folder, const char *name, struct error *error)
{
    AUTO_CLOSE int copy = file_create_at(folder, name, 0644, error);
    if (copy < 0 || fd < 0)
        return copy < 0 ? -1 : 0;
    if (fd_rewind(fd, error) < 0 || fd_copy(fd, copy, error) < 0)
        return error_wrap(error, "%s", name);
    return 0;
}

int material_put_files(const struct program *files, int folder, mode_t mode, struct error *error)
{
    ARRAY_EACH (file, &files->files) {
        AUTO_CLOSE int source = file_open(file->path, error);
        AUTO_CLOSE int copy = source < 0 ? -1 : file_create_at(folder, file->name, mode, error);
        if (copy < 0)
            return -1;
        if (fd_copy(source, copy, error) < 0)
            return error_wrap(error, "%s", file->path);
    }
    return 0;
}
