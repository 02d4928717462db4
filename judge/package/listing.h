/* What a folder holds, learnt without a system call for each entry. */
#pragma once

#include <stdbool.h>

#include "base/array.h"
#include "base/error.h"

enum {
    LISTING_MOST_ENTRIES = 1000000
};

enum listed_kind {
    LISTED_FILE,
    LISTED_FOLDER,
    LISTED_OTHER, /* a device, a FIFO, or a link that leads nowhere */
};

struct listed {
    char *name;
    enum listed_kind kind; /* of what a link leads to */
    bool is_link;
};

struct listing {
    bool with_hidden;             /* the caller may set this before it is read */
    ARRAY(struct listed) entries; /* sorted by bytes */
};

/* Leaves out hidden names, unless LISTING asks for them. A folder that cannot be read is an input
 * error. */
MUST_CHECK int listing_read(struct listing *listing, const char *path, struct error *error);
void listing_release(struct listing *listing);

/* Puts the entries back in order after some were added, and keeps one of each name. */
void listing_sort(struct listing *listing);

/* The entry called STEM followed by SUFFIX, or null. */
const struct listed *listing_find(const struct listing *listing, const char *stem,
                                  const char *suffix);

/* Whether NAME is what an editor, an archiver or a build leaves beside the files that matter. */
bool name_is_litter(const char *name);
