/* Makes one file of a C or C++ source and the local headers that it includes. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/strlist.h"
#include "source/dialect.h"

struct single_file {
    struct buffer text;
    struct strlist parts;   /* the real paths of the files that are in it */
    struct strlist missing; /* headers in quotes that were not found, and so are still included */
};

/* Headers are looked for as the compiler does, beside the file and in INCLUDE_FOLDERS. FILE must
 * start zeroed, and may be released whether or not this succeeds. */
MUST_CHECK int single_file_make(struct single_file *file, const char *path,
                                const struct dialect *dialect,
                                const struct strlist *include_folders, struct error *error);
void single_file_release(struct single_file *file);
