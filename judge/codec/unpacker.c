/* The entries of an archive, through libarchive's reader. */
#include "codec/unpacker.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "codec/libarchive.h"

enum {
    MOST_OVERHEAD_BYTES = 256,
};

void unpacker_release(struct unpacker *unpacker)
{
    if (unpacker->archive)
        libarchive.read_free(unpacker->archive);
    if (unpacker->locale) {
        uselocale(unpacker->usual_locale);
        freelocale(unpacker->locale);
    }
    fd_close(&unpacker->fd);
    free(unpacker->chunk);
    free(unpacker->record.name);
    buffer_release(&unpacker->header);
}

static int damaged(const struct unpacker *unpacker, struct error *error)
{
    const char *cause = libarchive.error_string(unpacker->archive);
    AUTO_FREE char *line = text_trimmed(cause ? cause : "it is damaged");
    return error_input(error, "cannot unpack: %s", line);
}

static struct archive *new_reader(struct unpacker *unpacker)
{
    if (unpacker->archive)
        libarchive.read_free(unpacker->archive);
    unpacker->archive = libarchive.read_new();
    if (!unpacker->archive)
        abort();
    return unpacker->archive;
}

static bool open_tar(struct unpacker *unpacker)
{
    /* libarchive converts names to the thread's locale, and the C locale has no accents. */
    unpacker->locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (unpacker->locale)
        unpacker->usual_locale = uselocale(unpacker->locale);
    struct archive *archive = new_reader(unpacker);
    libarchive.read_support_format_tar(archive);
    libarchive.read_support_filter_gzip(archive);
    libarchive.read_support_filter_bzip2(archive);
    libarchive.read_support_filter_xz(archive);
    return libarchive.read_open_fd(archive, unpacker->fd, CHUNK_BYTES) == ARCHIVE_OK;
}

int unpacker_init(struct unpacker *unpacker, const char *path, struct error *error)
{
    *unpacker = (struct unpacker){.fd = file_open(path, error)};
    if (unpacker->fd < 0)
        return error_blame(error, ERROR_INPUT);
    if (libarchive_load(error) < 0)
        return error_wrap(error, "%s", path);

    unpacker->chunk = xmalloc(CHUNK_BYTES);
    unpacker->is_zip = zip_index_find(&unpacker->index, unpacker->fd);
    if (!unpacker->is_zip && !open_tar(unpacker))
        return error_input(error, "%s: not a whole zip or tar archive", path);
    return 0;
}

/* libarchive's callback: gives the made-up header, and then the entry's data. */
static ssize_t feed_entry(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    struct unpacker *unpacker = context;
    ssize_t count = (ssize_t)unpacker->header.length;
    if (count > 0) {
        *bytes = memcpy(unpacker->chunk, unpacker->header.data, (size_t)count);
        buffer_set_length(&unpacker->header, 0);
        return count;
    }
    size_t wanted = unpacker->data_left < CHUNK_BYTES ? (size_t)unpacker->data_left : CHUNK_BYTES;
    *bytes = unpacker->chunk;
    count = TEMP_FAILURE_RETRY(pread(unpacker->fd, unpacker->chunk, wanted, unpacker->data_offset));
    if (count > 0) {
        unpacker->data_offset += count;
        unpacker->data_left -= count;
    }
    return count;
}

static int open_zip_entry(struct unpacker *unpacker, struct error *error)
{
    if (unpacker->record.encrypted)
        return error_input(error, "cannot unpack: it needs a password");
    unpacker->data_offset = zip_data_offset(&unpacker->index, &unpacker->record);
    unpacker->data_left = unpacker->record.packed_size;
    /* Data that unpacks to next to nothing would take time that no limit on size accounts for. */
    if (unpacker->data_offset < 0 ||
        unpacker->data_left / 2 > unpacker->record.size + MOST_OVERHEAD_BYTES)
        return error_input(error, "cannot unpack: the header of a file is damaged");
    buffer_release(&unpacker->header);
    zip_write_header(&unpacker->header, &unpacker->record);

    struct archive *archive = new_reader(unpacker);
    struct archive_entry *entry;
    libarchive.read_support_format_zip_streamable(archive);
    if (libarchive.read_open(archive, unpacker, NULL, feed_entry, NULL) != ARCHIVE_OK ||
        libarchive.read_next_header(archive, &entry) != ARCHIVE_OK)
        return damaged(unpacker, error);
    return 0;
}

/* A zip keeps it as the link's contents. Returns null if it cannot be read. */
static const char *read_link_target(struct unpacker *unpacker)
{
    AUTO(error) unreadable = {0};
    if (unpacker->record.size >= PATH_MAX || open_zip_entry(unpacker, &unreadable) < 0)
        return NULL;
    AUTO_FREE char *target = xcalloc(PATH_MAX, 1);
    ssize_t length = libarchive.read_data(unpacker->archive, target, PATH_MAX);
    return length < 0 || length == PATH_MAX ? NULL : memcpy(unpacker->chunk, target, PATH_MAX);
}

static int next_in_zip(struct unpacker *unpacker, struct error *error)
{
    const struct zip_record *record = &unpacker->record;
    int status = zip_index_next(&unpacker->index, &unpacker->record);
    if (status <= 0)
        return status == 0 ? 0 : error_input(error, "cannot unpack: its index is damaged");
    unpacker->entry = (struct packed_entry){
        .name = record->name,
        .link_target = S_ISLNK(record->mode) ? read_link_target(unpacker) : NULL,
        .mode = record->mode,
        .size = record->size,
        .encrypted = record->encrypted,
    };
    return 1;
}

int unpacker_next(struct unpacker *unpacker, struct error *error)
{
    if (unpacker->is_zip)
        return next_in_zip(unpacker, error);
    struct archive_entry *entry;
    int status = libarchive.read_next_header(unpacker->archive, &entry);
    if (status == ARCHIVE_EOF)
        return 0;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return damaged(unpacker, error);
    unpacker->entry = (struct packed_entry){
        .name = libarchive.entry_pathname(entry),
        .link_target = libarchive.entry_symlink(entry),
        .original = libarchive.entry_hardlink(entry),
        .mode = libarchive.entry_mode(entry),
        .size = libarchive.entry_size(entry),
    };
    return 1;
}

int unpacker_save(struct unpacker *unpacker, int fd, struct error *error)
{
    if (unpacker->is_zip && open_zip_entry(unpacker, error) < 0)
        return -1;
    AUTO_FREE char *contents = xmalloc(CHUNK_BYTES);
    for (int64_t room = unpacker->entry.size;;) {
        ssize_t count = libarchive.read_data(unpacker->archive, contents, CHUNK_BYTES);
        if (count <= 0)
            return count == 0 ? 0 : damaged(unpacker, error);
        if (count > room)
            return error_input(error, "cannot unpack: a file is larger than the archive says");
        if (fd_write_all(fd, contents, (size_t)count, error) < 0)
            return -1;
        room -= count;
    }
}
