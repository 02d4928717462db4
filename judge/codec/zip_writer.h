/* Writing zip files. */
#pragma once

#include <locale.h>

#include "base/buffer.h"
#include "base/error.h"

/* A zeroed one may be released. */
struct zip_writer {
    struct archive *archive;
    locale_t locale;
};

/* Begins a zip at FD, which stays the caller's, and must be open until ZIP is released. */
MUST_CHECK int zip_writer_init(struct zip_writer *zip, int fd, struct error *error);

/* The file gets a fixed date, so that the same files give the same zip. */
MUST_CHECK int zip_writer_add(struct zip_writer *zip, const char *name,
                              const struct buffer *contents, struct error *error);
MUST_CHECK int zip_writer_finish(struct zip_writer *zip, struct error *error);
void zip_writer_release(struct zip_writer *zip);

/* Writes a zip of all the files below FOLDER to FD. They keep their permissions. With
 * LISTS_FOLDERS each folder has an entry too. */
MUST_CHECK int zip_write_folder(const char *folder, int fd, bool lists_folders,
                                struct error *error);
