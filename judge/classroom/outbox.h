/* The folder that grade writes into, which may also hold the teacher's own files.
 *
 * New files are staged, and replace the old ones only when all are whole. A manifest has the digest
 * of each file that was written. Nothing else is ever replaced or removed, and so neither is one of
 * those files once somebody has changed it. Paths are relative to the folder. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "base/map.h"
#include "base/strlist.h"
#include "codec/digest.h"

#define OUTBOX_OWN_FOLDER ".judge-grade"

/* A zeroed outbox may be released. */
struct outbox {
    char *folder;
    int lock;
    struct strlist manifest; /* its lines: a digest, a space and a path */
    struct map listed;       /* the same lines, to look up */
    ARRAY(struct staged_file {
        char *path;
        struct digest digest;
        bool unchanged;
    }) staged;
};

/* Makes the folder if need be, and locks it. One that another process has locked is an input error.
 */
MUST_CHECK int outbox_init(struct outbox *outbox, const char *folder, struct error *error);

/* Drops what was staged and not committed. */
void outbox_release(struct outbox *outbox);

/* Fails, with an input error, if something that may not be replaced is in the way of PATH. */
MUST_CHECK int outbox_check(const struct outbox *outbox, const char *path, struct error *error);

/* Whether that check would pass. */
bool outbox_is_free(const struct outbox *outbox, const char *path);

/* Fails, likewise, if a commit could replace or remove the file INPUT, which may be null. */
MUST_CHECK int outbox_spare(const struct outbox *outbox, const char *input, struct error *error);

MUST_CHECK int outbox_put(struct outbox *outbox, const char *path, const void *bytes, size_t size,
                          struct error *error);

/* The same for a file that is too large for memory. Returns null with ERROR set. */
FILE *outbox_open(struct outbox *outbox, const char *path, struct error *error);

/* Closes STREAM, and fails if any write to it did. */
MUST_CHECK int outbox_close_take(struct outbox *outbox, const char *path, FILE *stream,
                                 struct error *error);

/* Returns a descriptor for reading a file that has been staged and closed, or -1. */
int outbox_read_staged(const struct outbox *outbox, const char *path, struct error *error);

/* Moves the staged files into place, and removes those of earlier commits that are not among them.
 * Signals wait meanwhile, if this is the only thread. */
MUST_CHECK int outbox_commit(struct outbox *outbox, struct error *error);
