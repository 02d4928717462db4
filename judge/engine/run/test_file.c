/* Tells text from binary data, and converts the text. */
#include "engine/run/test_file.h"

#include <ctype.h>
#include <unistd.h>

#include "base/file.h"
#include "codec/encoding.h"
#include "sandbox/stream.h"

enum content {
    CONTENT_TEXT,
    CONTENT_DOUBTFUL, /* it has control characters other than white space */
    CONTENT_BINARY,   /* it has a NUL */
};

static int classify(int fd, enum content *content, struct error *error)
{
    AUTO_FREE unsigned char *chunk = xmalloc(CHUNK_BYTES);
    *content = CONTENT_TEXT;
    if (fd_rewind(fd, error) < 0)
        return -1;
    for (ssize_t count;
         *content != CONTENT_BINARY && (count = fd_read_full(fd, chunk, CHUNK_BYTES)) != 0;) {
        if (count < 0)
            return error_errno(error, "cannot read");
        for (ssize_t i = 0; i < count && *content != CONTENT_BINARY; i++) {
            if (chunk[i] < ' ' && !isspace(chunk[i]))
                *content = chunk[i] == '\0' ? CONTENT_BINARY : CONTENT_DOUBTFUL;
        }
    }
    return fd_rewind(fd, error);
}

int test_file_add_newline(int fd, int *copy, struct error *error)
{
    *copy = -1;
    char last = '\n';
    off_t size = lseek(fd, 0, SEEK_END);
    if (size < 0 || (size > 0 && pread(fd, &last, 1, size - 1) != 1))
        return error_errno(error, "cannot read");
    if (last == '\n')
        return fd_rewind(fd, error);
    enum content content;
    if (classify(fd, &content, error) < 0)
        return -1;
    if (content == CONTENT_BINARY)
        return 0;
    AUTO_CLOSE int longer = input_create(error);
    if (longer < 0 || fd_copy(fd, longer, error) < 0 || fd_write_all(longer, "\n", 1, error) < 0 ||
        input_seal(longer, error) < 0)
        return -1;
    *copy = fd_take(&longer);
    return fd_rewind(fd, error);
}

/* Sets no quirks for a file that only begins like UTF-16. Nothing is copied, as an answer may be
 * huge and most files have none. */
static int find_quirks(int fd, unsigned *quirks, struct error *error)
{
    if (encoding_normalize_stream(fd, -1, quirks, error) < 0) {
        if (error->kind != ERROR_INPUT)
            return -1;
        error_release(error);
    }
    return fd_rewind(fd, error);
}

static int convert(struct test_file *file, struct error *error)
{
    unsigned quirks = 0;
    if (find_quirks(file->bytes, &quirks, error) < 0)
        return -1;
    if (quirks == 0)
        return 0;
    AUTO_CLOSE int text = input_create(error);
    enum content content;
    if (text < 0 || encoding_normalize_stream(file->bytes, text, &quirks, error) < 0 ||
        input_seal(text, error) < 0 || classify(text, &content, error) < 0)
        return -1;
    if (content != CONTENT_BINARY) {
        /* Editors mark their UTF-16, and small 16-bit numbers look just like it. */
        bool unmarked_utf16 = (quirks & QUIRK_UTF16) && !(quirks & QUIRK_BOM);
        file->text = fd_take(&text);
        file->quirks = quirks;
        file->text_likely = content == CONTENT_TEXT && !unmarked_utf16;
    }
    return fd_rewind(file->bytes, error);
}

int test_file_init_answer_take(struct test_file *file, const struct test_case *test, int bytes,
                               struct error *error)
{
    *file = (struct test_file){.bytes = bytes, .text = -1};
    if (bytes < 0)
        return -1;
    return test->loose_text ? convert(file, error) : 0;
}

int test_file_init_input_take(struct test_file *file, const struct test_case *test, int bytes,
                              struct error *error)
{
    if (test_file_init_answer_take(file, test, bytes, error) < 0)
        return -1;
    bool converted = file->text >= 0;
    int longer = -1;
    if (test->add_last_newline &&
        test_file_add_newline(converted ? file->text : file->bytes, &longer, error) < 0)
        return -1;
    if (longer >= 0) {
        fd_close(&file->text);
        file->text = longer;
        file->text_likely |= !converted;
    }
    return 0;
}

void test_file_release(struct test_file *file)
{
    fd_close(&file->bytes);
    fd_close(&file->text);
}
