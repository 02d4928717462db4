/* What a folder or an archive holds, as a flat list. Either may be hostile.
 *
 * Listing and unpacking are separate steps, so that each file can be charged to its owner before it
 * takes any room. Files are unpacked under made-up names: a student's name for one is never a
 * path. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"
#include "base/error.h"
#include "base/workspace.h"
#include "model/student.h"

/* What one owner may still unpack. Data has room of its own, so that it cannot crowd out code. */
struct unpack_quota {
    int64_t bytes;
    int64_t files;
    int64_t data_bytes;
    int64_t data_files;
};

/* How much more may be listed. A tar is read from end to end, so all that it holds counts. */
struct listing_room {
    int64_t items;
    int64_t bytes;
};

struct inventory_item {
    /* In UTF-8, with single slashes. It may climb. A folder of clutter is one item. */
    char *name;
    char *path;  /* where to read it; null if it has a fault, or is not unpacked */
    char *fault; /* "is a link" */
    bool is_folder;
    int64_t size;               /* as an archive states it */
    size_t position;            /* among the archive's entries */
    struct unpack_quota *quota; /* set in each item that is wanted */
    bool is_data;               /* it is wanted only because a program may read it */
};

struct inventory {
    char *archive; /* its path, or null for a folder */
    ARRAY(struct inventory_item) items;
};

struct unpack_quota unpack_quota_full(void);

/* Takes from ROOM, and fails once either part of that is negative. An archive that cannot be listed
 * to its end is an input error too. INVENTORY may be released whether or not this succeeds. */
MUST_CHECK int inventory_read(struct inventory *inventory, const char *path,
                              struct listing_room *room, struct error *error);

/* Wants ITEM, which a student handed in as NAME, unless no program could need it. */
void inventory_item_want(struct inventory_item *item, const char *name, struct unpack_quota *quota);

/* Gives each wanted item a path or a fault. */
MUST_CHECK int inventory_fetch(struct inventory *inventory, const struct workspace *scratch,
                               struct error *error);
void inventory_release(struct inventory *inventory);

/* Moves a fetched item to ATTEMPT, as the file NAME. A folder adds no file, and nor does a leftover
 * that was not fetched. */
void inventory_item_hand_over(struct inventory_item *item, const char *name,
                              struct attempt *attempt);

/* Makes a new file in SCRATCH, sets *PATH, and returns a descriptor for writing. */
int scratch_file_create(const struct workspace *scratch, char **path, struct error *error);
