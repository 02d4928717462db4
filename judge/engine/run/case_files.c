/* Opens and copies test data. A sandbox never gets a plain descriptor of the files themselves. */
#include "engine/run/case_files.h"

#include "base/file.h"
#include "sandbox/stream.h"

int case_files_copy(const char *path, struct error *error)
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

void case_files_choose(struct case_files *files, bool input_as_text, bool answer_as_text)
{
    files->quirks = 0;
    files->input = choose_form(&files->input_file, input_as_text, &files->quirks);
    files->answer = choose_form(&files->answer_file, answer_as_text, &files->quirks);
}

static void choose_likely(struct case_files *files)
{
    case_files_choose(files, files->input_file.text_likely, files->answer_file.text_likely);
}

/* An answer may be huge, so it is read in place. */
int case_files_open_take(struct case_files *files, const struct test_case *test, int input,
                         struct error *error)
{
    *files = NO_CASE_FILES;
    if (test->input_path && test_file_init_input_take(&files->input_file, test, input, error) < 0)
        return error_wrap(error, "cannot read the input");
    if (test->answer_path &&
        test_file_init_answer_take(&files->answer_file, test, file_open(test->answer_path, error),
                                   error) < 0)
        return error_wrap(error, "cannot read the answer");
    choose_likely(files);
    return 0;
}

int case_files_open(struct case_files *files, const struct test_case *test, struct error *error)
{
    int input = test->input_path ? case_files_copy(test->input_path, error) : -1;
    return case_files_open_take(files, test, input, error);
}

static int seal_bytes(const struct buffer *bytes, struct error *error)
{
    return input_from_bytes(buffer_text(bytes), bytes->length, error);
}

int case_files_open_bytes(struct case_files *files, const struct test_case *test,
                          const struct buffer *input, const struct buffer *answer,
                          struct error *error)
{
    *files = NO_CASE_FILES;
    if (test_file_init_input_take(&files->input_file, test, seal_bytes(input, error), error) < 0)
        return -1;
    if (answer &&
        test_file_init_answer_take(&files->answer_file, test, seal_bytes(answer, error), error) < 0)
        return -1;
    choose_likely(files);
    return 0;
}

void case_files_release(struct case_files *files)
{
    test_file_release(&files->input_file);
    test_file_release(&files->answer_file);
    *files = NO_CASE_FILES;
}

int case_files_convert_input(const struct test_case *test, struct buffer *input,
                             struct error *error)
{
    AUTO(case_files) files = NO_CASE_FILES;
    if (case_files_open_bytes(&files, test, input, NULL, error) < 0)
        return -1;
    buffer_release(input);
    return fd_read_up_to(files.input, SIZE_MAX, input, error);
}

int case_files_put(int fd, int folder, const char *name, struct error *error)
{
    AUTO_CLOSE int copy = file_create_at(folder, name, 0644, error);
    if (copy < 0 || fd < 0)
        return copy < 0 ? -1 : 0;
    if (fd_rewind(fd, error) < 0 || fd_copy(fd, copy, error) < 0)
        return error_wrap(error, "%s", name);
    return 0;
}

int case_files_put_files(const struct program *files, int folder, mode_t mode, struct error *error)
{
    ARRAY_EACH (file, &files->files) {
        AUTO_CLOSE int source = file_open(file->path, error);
        AUTO_CLOSE int copy = source < 0 ? -1 : file_create_at(folder, file->name, mode, error);
        if (copy < 0)
            return -1;
        if (fd_copy(source, copy, error) < 0 || file_close_written(&copy, mode, error) < 0)
            return error_wrap(error, "%s", file->path);
    }
    return 0;
}
