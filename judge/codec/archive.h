/* Zip and tar archives, which may be hostile, as a whole. Whatever is wrong with one is an input
 * error. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/strlist.h"

struct unpack_rules {
    int64_t most_bytes; /* of all the files together */
    size_t most_entries;

    /* If this is set, symbolic links are left out and their names are added to it. Otherwise each
     * must lead to something in the archive. */
    struct strlist *skipped_links;
};

/* The length of the extension of an archive that NAME has, such as ".tar.gz"; or 0. */
size_t unpack_extension_length(const char *name);

/* Adds the relative path of each entry in the archive at PATH. */
MUST_CHECK int unpack_list(const char *path, const struct unpack_rules *rules,
                           struct strlist *names, struct error *error);

/* Unpacks into FOLDER, which is empty, and is named by an absolute path without links. Nothing is
 * written outside it, and of the modes only the executable bit is kept. After a failure FOLDER may
 * hold links that lead anywhere, so it is fit only for removal. */
MUST_CHECK int unpack_archive(const char *path, const char *folder,
                              const struct unpack_rules *rules, struct error *error);
