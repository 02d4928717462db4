/* Reading and writing single files. */
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"

void fd_close(int *fd)
{
    int saved_errno = errno;
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    errno = saved_errno;
}

int fd_take(int *fd)
{
    int taken = *fd;
    *fd = -1;
    return taken;
}

int fd_rewind(int fd, struct error *error)
{
    return lseek(fd, 0, SEEK_SET) < 0 ? error_errno(error, "cannot rewind a file") : 0;
}

ssize_t fd_read_full(int fd, void *bytes, size_t size)
{
    size_t done = 0;
    while (done < size) {
        ssize_t count = TEMP_FAILURE_RETRY(read(fd, (char *)bytes + done, size - done));
        if (count < 0)
            return -1;
        if (count == 0)
            break;
        done += (size_t)count;
    }
    return (ssize_t)done;
}

int fd_write_all(int fd, const void *bytes, size_t size, struct error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(write(fd, (const char *)bytes + done, size - done));
        if (count < 0)
            return error_errno(error, "cannot write");
        done += (size_t)count;
    }
    return 0;
}

int fd_read_up_to(int fd, size_t limit, struct buffer *contents, struct error *error)
{
    /* Most files are small, so the reads start small. */
    for (size_t step = 4096; limit > 0; step *= 2) {
        size_t wanted = limit < step ? limit : step;
        ssize_t count = fd_read_full(fd, buffer_reserve(contents, wanted), wanted);
        if (count < 0)
            return error_errno(error, "cannot read");
        buffer_set_length(contents, contents->length + (size_t)count);
        if ((size_t)count < wanted)
            break;
        limit -= wanted;
    }
    return 0;
}

static int copy_through_memory(int from, int to, struct error *error)
{
    AUTO_FREE char *chunk = xmalloc(CHUNK_BYTES);
    for (;;) {
        ssize_t count = fd_read_full(from, chunk, CHUNK_BYTES);
        if (count <= 0)
            return count == 0 ? 0 : error_errno(error, "cannot read");
        if (fd_write_all(to, chunk, (size_t)count, error) < 0)
            return -1;
    }
}

int fd_copy(int from, int to, struct error *error)
{
    ssize_t count;
    do
        count = TEMP_FAILURE_RETRY(sendfile(to, from, NULL, 1 << 30));
    while (count > 0);
    /* Not every kind of file takes sendfile. A real fault shows again, and on its own side. */
    return count == 0 ? 0 : copy_through_memory(from, to, error);
}

int file_open_at(int folder, const char *path, int flags, struct error *error)
{
    AUTO_CLOSE int fd = openat(folder, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY | flags);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0)
        return error_errno(error, "%s", path);
    if (!S_ISREG(status.st_mode))
        return error_system(error, "%s: not a regular file", path);
    return fd_take(&fd);
}

int file_open(const char *path, struct error *error)
{
    return file_open_at(AT_FDCWD, path, 0, error);
}

int file_read_start(const char *path, size_t limit, struct buffer *contents, struct error *error)
{
    AUTO_CLOSE int fd = file_open(path, error);
    if (fd < 0)
        return -1;
    return fd_read_up_to(fd, limit, contents, error) < 0 ? error_wrap(error, "%s", path) : 0;
}

int file_read(const char *path, size_t limit, struct buffer *contents, struct error *error)
{
    AUTO_CLOSE int fd = file_open(path, error);
    if (fd < 0)
        return -1;
    /* The stated size spares the reading. But a file may grow, and those in /proc state none. */
    struct stat status;
    bool too_large = fstat(fd, &status) == 0 && (uint64_t)status.st_size > limit;
    size_t before = contents->length;
    if (!too_large && fd_read_up_to(fd, limit + 1, contents, error) < 0)
        return error_wrap(error, "%s", path);
    if (!too_large && contents->length - before <= limit)
        return 0;
    bool in_mib = limit % MIB == 0;
    return error_input(error, "%s: larger than the limit of %zu %s", path,
                       limit / (size_t)(in_mib ? MIB : KIB), in_mib ? "MiB" : "KiB");
}

void file_read_words(const char *path, struct strlist *words)
{
    AUTO(buffer) text = {0};
    AUTO(error) ignored = {0};
    if (file_read_start(path, CHUNK_BYTES, &text, &ignored) == 0)
        strlist_split(words, buffer_text(&text), TEXT_BLANKS);
}

int file_create_at(int folder, const char *path, mode_t mode, struct error *error)
{
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    AUTO_CLOSE int fd = openat(folder, path, flags, mode);
    if (fd < 0 && errno == ENOENT) {
        AUTO_FREE char *parent = path_parent(path);
        if (tree_make_folders_at(folder, parent, 0755, error) < 0)
            return -1;
        fd = openat(folder, path, flags, mode);
    } else if (fd < 0 && errno == EEXIST && unlinkat(folder, path, 0) == 0) {
        fd = openat(folder, path, flags, mode);
    }
    if (fd < 0 || fchmod(fd, mode) < 0)
        return error_errno(error, "cannot create %s", path);
    return fd_take(&fd);
}

/* The kernel will not run a file that is open for writing, and a child that another thread is
 * starting has a copy of every descriptor until its exec. A lock goes with the last such copy. */
int file_close_written(int *fd, mode_t mode, struct error *error)
{
    AUTO_CLOSE int reader = -1;
    if ((mode & S_IXUSR) && flock(*fd, LOCK_EX | LOCK_NB) == 0) {
        AUTO_FREE char *path = xasprintf("/proc/self/fd/%d", *fd);
        reader = open(path, O_RDONLY | O_CLOEXEC);
    }
    if (close(fd_take(fd)) < 0)
        return error_errno(error, "cannot write");
    if (reader >= 0)
        TEMP_FAILURE_RETRY(flock(reader, LOCK_SH));
    return 0;
}

int file_write_at(int folder, const char *path, const void *bytes, size_t size, mode_t mode,
                  struct error *error)
{
    AUTO_CLOSE int fd = file_create_at(folder, path, mode, error);
    if (fd < 0)
        return -1;
    if (fd_write_all(fd, bytes, size, error) < 0 || file_close_written(&fd, mode, error) < 0)
        return error_wrap(error, "%s", path);
    return 0;
}

static int write_durably(int fd, const void *bytes, size_t size, struct error *error)
{
    if (fd_write_all(fd, bytes, size, error) < 0)
        return -1;
    return fsync(fd) < 0 && errno != EINVAL ? error_errno(error, "cannot write") : 0;
}

void file_copy_mode(const char *model, const char *path)
{
    struct stat status;
    if (stat(model, &status) == 0 && S_ISREG(status.st_mode))
        chmod(path, status.st_mode & ACCESSPERMS); /* some file systems have no modes */
}

int file_publish(const char *path, const void *bytes, size_t size, struct error *error)
{
    uint64_t unique;
    if (getrandom(&unique, sizeof unique, 0) < 0)
        return error_errno(error, "cannot get random bytes");
    AUTO_FREE char *parent = path_parent(path);
    AUTO_FREE char *temporary = xasprintf("%s/.judge-%016" PRIx64 ".tmp", parent, unique);
    AUTO_CLOSE int fd = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return error_errno(error, "cannot create %s", path);

    file_copy_mode(path, temporary);
    int status = write_durably(fd, bytes, size, error);
    if (status == 0 && rename(temporary, path) < 0)
        status = error_errno(error, "cannot replace");
    if (status == 0)
        return 0;
    unlink(temporary);
    return error_wrap(error, "%s", path);
}

int file_copy_at(const char *path, int folder, const char *name, mode_t mode, struct error *error)
{
    AUTO_CLOSE int from = file_open(path, error);
    AUTO_CLOSE int to = from < 0 ? -1 : file_create_at(folder, name, mode, error);
    return to < 0 ? -1 : fd_copy(from, to, error);
}

int file_in_memory(const void *bytes, size_t size, struct error *error)
{
    AUTO_CLOSE int fd = memfd_create("judge", MFD_CLOEXEC);
    if (fd < 0)
        return error_errno(error, "cannot make a file in memory");
    return fd_write_all(fd, bytes, size, error) < 0 || fd_rewind(fd, error) < 0 ? -1 : fd_take(&fd);
}

int64_t file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) < 0 ? -1 : status.st_size;
}
