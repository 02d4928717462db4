/* What the fuzz targets share. Each is one file here and one row in scripts/fuzz. */
#pragma once

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/import/filename.h"
#include "codec/charset.h"
#include "codec/escape.h"

/* Each target defines this. It may change INPUT, whose data is not null. */
static void fuzz(struct buffer *input);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* NOLINTNEXTLINE(misc-definitions-in-headers): a target is a program of one file. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    /* No room is spare, so that the sanitizer sees a read past the end. */
    AUTO(buffer) input = {xcalloc(length + 1, 1), length, length + 1};
    memcpy(input.data, bytes, length);
    fuzz(&input);
    return 0;
}

/* Unlike assert, it holds in every build. */
#define REQUIRE(condition)                                                                 \
    do {                                                                                   \
        if (!(condition)) {                                                                \
            fprintf(stderr, "%s:%d: does not hold: %s\n", __FILE__, __LINE__, #condition); \
            abort();                                                                       \
        }                                                                                  \
    } while (0)

/* Requires that CALL, which is given `&error`, succeeds. */
#define REQUIRE_OK(call)                                                       \
    do {                                                                       \
        AUTO(error) error = {0};                                               \
        if ((call) < 0) {                                                      \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, error.message); \
            abort();                                                           \
        }                                                                      \
    } while (0)

/* Whether ERROR blames the input, and begins by naming the file. */
static inline bool blames_file(const struct error *error, const char *path)
{
    return error->kind == ERROR_INPUT && text_starts_with(error->message, path);
}

static inline bool is_utf8(const char *text)
{
    return charset_is_utf8(text, strlen(text));
}

/* Whether TEXT is one line that can go to a terminal as it is. */
static inline bool is_printable(const char *text)
{
    AUTO_FREE char *shown = escaped_line(text);
    return text_equal(shown, text);
}

/* Takes the last byte off INPUT, for a choice. So a seed is still a file as users have it. */
static inline uint8_t take_choice(struct buffer *input)
{
    if (input->length == 0)
        return 0;
    uint8_t choice = (uint8_t)input->data[input->length - 1];
    buffer_set_length(input, input->length - 1);
    return choice;
}

/* A file in memory, for the readers that take a path or a descriptor. */
struct memory_file {
    int fd;
    char *path;
};

static inline struct memory_file memory_file_of(const struct buffer *contents)
{
    int fd = memfd_create("input", MFD_CLOEXEC);
    REQUIRE_OK(fd_write_all(fd, contents->data, contents->length, &error));
    REQUIRE_OK(fd_rewind(fd, &error));
    return (struct memory_file){fd, xasprintf("/proc/self/fd/%d", fd)};
}

static inline void memory_file_release(struct memory_file *file)
{
    fd_close(&file->fd);
    free(file->path);
}

/* Writes the files that TEXT holds as `tail -v` prints them, each after a line "==> NAME <==".
 * Those with a name that cannot be made in FOLDER are left out. */
static inline void write_folder(int folder, const struct buffer *text)
{
    const char *end = text->data + text->length;
    for (const char *name = strstr(text->data, "==> "), *next; name; name = next) {
        name += strlen("==> ");
        const char *body = strstr(name, " <==\n");
        if (!body)
            return;
        AUTO_FREE char *path = xstrndup(name, (size_t)(body - name));
        body += strlen(" <==\n");
        next = memmem(body, (size_t)(end - body), "==> ", strlen("==> "));
        AUTO(error) impossible = {0};
        if (!filename_climbs(path) &&
            file_write_at(folder, path, body, (size_t)((next ? next : end) - body), 0644,
                          &impossible) < 0)
            REQUIRE(impossible.message);
    }
}
