/* Reading and writing single files. Every descriptor is close-on-exec.
 *
 * Functions named _at take a path relative to a folder's descriptor, or to AT_FDCWD. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/strlist.h"

/* How much of a stream is handled at a time. It is what a pipe holds. */
enum {
    CHUNK_BYTES = 64 * 1024
};

/* `AUTO_CLOSE int fd = ...;` is closed at the end of its scope, unless it is negative. */
#define AUTO_CLOSE __attribute__((cleanup(fd_close)))

/* Closes *FD unless it is negative, and sets it to -1. Keeps errno. */
void fd_close(int *fd);

/* Moves a descriptor out of a variable, which is left at -1. */
int fd_take(int *fd);

MUST_CHECK int fd_rewind(int fd, struct error *error);

/* Reads until SIZE bytes or the end. Returns the count, or -1 with errno set. */
ssize_t fd_read_full(int fd, void *bytes, size_t size);

MUST_CHECK int fd_write_all(int fd, const void *bytes, size_t size, struct error *error);

/* Appends what is left of FD to CONTENTS, but no more than LIMIT bytes. */
MUST_CHECK int fd_read_up_to(int fd, size_t limit, struct buffer *contents, struct error *error);

/* Copies what is left of FROM to TO. */
MUST_CHECK int fd_copy(int from, int to, struct error *error);

/* Opens a regular file for reading and returns its descriptor. Anything else, such as a FIFO, is
 * refused without blocking. FLAGS is 0, or O_NOFOLLOW in a folder that is not trusted. */
int file_open_at(int folder, const char *path, int flags, struct error *error);
int file_open(const char *path, struct error *error);

/* Appends the whole file to CONTENTS. One that is larger than LIMIT is an error. */
MUST_CHECK int file_read(const char *path, size_t limit, struct buffer *contents,
                         struct error *error);

/* Appends at most the first LIMIT bytes of the file to CONTENTS. */
MUST_CHECK int file_read_start(const char *path, size_t limit, struct buffer *contents,
                               struct error *error);

/* Adds the words at the start of a small file, such as one in /proc. A missing file has none. */
void file_read_words(const char *path, struct strlist *words);

/* Creates a file, and any folders above it, and returns a descriptor for writing. An existing file
 * is replaced. MODE is exact, whatever the umask is. */
int file_create_at(int folder, const char *path, mode_t mode, struct error *error);

/* Closes a file that has been written with MODE, and sets *FD to -1. A program can be run as soon
 * as this returns. */
MUST_CHECK int file_close_written(int *fd, mode_t mode, struct error *error);

MUST_CHECK int file_write_at(int folder, const char *path, const void *bytes, size_t size,
                             mode_t mode, struct error *error);

/* Creates NAME in the same way, with the contents of the file at PATH. */
MUST_CHECK int file_copy_at(const char *path, int folder, const char *name, mode_t mode,
                            struct error *error);

/* Returns a descriptor at the start of a new file in memory, which holds these bytes. */
int file_in_memory(const void *bytes, size_t size, struct error *error);

/* Gives PATH the permissions of the file MODEL, if there is one. */
void file_copy_mode(const char *model, const char *path);

/* Replaces PATH so that a reader, or a crash, finds the old contents or the new ones, whole. Its
 * permissions stay. */
MUST_CHECK int file_publish(const char *path, const void *bytes, size_t size, struct error *error);

/* The size in bytes, or -1. */
int64_t file_size(const char *path);
