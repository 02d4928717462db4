/* Opens and copies test data. A sandbox never gets a descriptor of the files themselves. */
#include "engine/material.h"

#include "base/file.h"
#include "sandbox/stream.h"

int material_copy(const char *path, struct error *error)
{
    AUTO_CLOSE int file = file_open(path, error);
    if (file < 0)
        return -1;
    int copy = input_from_fd(file, error);
    return copy < 0 ? error_wrap(error, "%s", path) : copy;
}

static int choose_form(const struct test_file *file, bool as_text, unsigned *quirks)
{
    if (!as_text || file->text < 0)
        return file->bytes;
    *quirks |= file->quirks;
    return file->text;
}

void material_choose(struct material *material, bool input_as_text, bool answer_as_text)
{
    material->quirks = 0;
    material->input = choose_form(&material->input_file, input_as_text, &material->quirks);
    material->answer = choose_form(&material->answer_file, answer_as_text, &material->quirks);
}

static void choose_likely(struct material *material)
{
    material_choose(material, material->input_file.text_likely, material->answer_file.text_likely);
}

/* An answer may be huge, so it is read in place. */
int material_open(struct material *material, const struct test_case *test, struct error *error)
{
    *material = NO_MATERIAL;
    if (test->input_path &&
        test_file_init_input_take(&material->input_file, test,
                                  material_copy(test->input_path, error), error) < 0)
        return error_wrap(error, "cannot read the input");
    if (test->answer_path &&
        test_file_init_answer_take(&material->answer_file, test,
                                   file_open(test->answer_path, error), error) < 0)
        return error_wrap(error, "cannot read the answer");
    choose_likely(material);
    return 0;
}

static int seal_bytes(const struct buffer *bytes, struct error *error)
{
    return input_from_bytes(buffer_text(bytes), bytes->length, error);
}

int material_open_bytes(struct material *material, const struct test_case *test,
                        const struct buffer *input, const struct buffer *answer,
                        struct error *error)
{
    *material = NO_MATERIAL;
    if (test_file_init_input_take(&material->input_file, test, seal_bytes(input, error), error) < 0)
        return -1;
    if (answer && test_file_init_answer_take(&material->answer_file, test,
                                             seal_bytes(answer, error), error) < 0)
        return -1;
    choose_likely(material);
    return 0;
}

void material_release(struct material *material)
{
    test_file_release(&material->input_file);
    test_file_release(&material->answer_file);
    *material = NO_MATERIAL;
}

int material_convert_input(const struct test_case *test, struct buffer *input, struct error *error)
{
    AUTO(material) material = NO_MATERIAL;
    if (material_open_bytes(&material, test, input, NULL, error) < 0)
        return -1;
    buffer_release(input);
    return fd_read_up_to(material.input, SIZE_MAX, input, error);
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
