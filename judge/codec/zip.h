/* The index at the end of a zip.
 *
 * libarchive goes by the header before each entry, so one that is damaged hides all that follow. It
 * also drops names that are wrongly marked as UTF-8, and takes a zip inside a cut download for the
 * whole. libzip refuses a whole archive for one such name. So the index is read here, and
 * libarchive decompresses one entry at a time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/buffer.h"

struct zip_index {
    int fd;       /* borrowed */
    int64_t next; /* offsets in the file */
    int64_t end;
};

struct zip_record {
    char *name; /* from the Unicode path field if there is one, and otherwise as stored */
    mode_t mode;
    bool encrypted;
    unsigned method;
    uint32_t checksum;
    int64_t size;
    int64_t packed_size;
    int64_t offset; /* of its header */
};

/* Returns false if the file is not a whole zip. */
bool zip_index_find(struct zip_index *index, int fd);

/* Replaces RECORD. Returns 1, or 0 at the end, or -1 if the index is damaged. */
int zip_index_next(struct zip_index *index, struct zip_record *record);

/* Where the record's data begins; or -1 if its header is damaged. */
int64_t zip_data_offset(const struct zip_index *index, const struct zip_record *record);

/* Appends a header that, with the record's data after it, begins a zip of that one file. */
void zip_write_header(struct buffer *out, const struct zip_record *record);
