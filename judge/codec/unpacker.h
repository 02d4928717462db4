/* Reads a zip or a tar entry by entry, and writes only where it is told to. libarchive is loaded at
 * the first call, since linking it would slow every start. Whatever is wrong with an archive is an
 * input error. */
#pragma once

#include <locale.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

#include "base/error.h"
#include "codec/zip.h"

/* Its texts last until the next entry. */
struct packed_entry {
    const char *name; /* as it is stored: it may lead anywhere, be in any encoding, or be null */
    const char *link_target; /* of a symbolic link */
    const char *original;    /* of a hard link */
    mode_t mode;
    int64_t size; /* as stated */
    bool encrypted;
};

struct unpacker {
    struct packed_entry entry; /* the current one */
    int fd;
    struct archive *archive;
    locale_t locale;
    locale_t usual_locale;
    char *chunk;

    /* In a zip, ARCHIVE reads only the current entry. */
    bool is_zip;
    struct zip_index index;
    struct zip_record record;
    struct buffer header; /* these three are what it has yet to be given */
    int64_t data_offset;
    int64_t data_left;
};

/* UNPACKER may be released whether or not this succeeds, and only by the same thread. */
MUST_CHECK int unpacker_init(struct unpacker *unpacker, const char *path, struct error *error);
void unpacker_release(struct unpacker *unpacker);

/* Returns 1 at an entry, 0 at the end, or -1. */
MUST_CHECK int unpacker_next(struct unpacker *unpacker, struct error *error);

/* Writes the current entry's contents to FD, and never more than its stated size. After a failure
 * the other entries of a zip can still be read. */
MUST_CHECK int unpacker_save(struct unpacker *unpacker, int fd, struct error *error);
