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

#define OUTPUT_DIR_OWN_FOLDER ".judge-grade"

/* A zeroed output folder may be released. */
struct output_dir {
    char *folder;
    int lock;
    int turn;                /* see output_dir_init_briefly; or -1 */
    struct strlist manifest; /* its lines: a digest, a space and a path */
    struct map listed;       /* the same lines, to look up */
    ARRAY(struct staged_file {
        char *path;
        struct digest digest;
        bool unchanged;
    }) staged;
};

/* Makes the folder if need be, and locks it. One that another process has locked is an input
 * error. */
MUST_CHECK int output_dir_init(struct output_dir *output_dir, const char *folder,
                               struct error *error);

/* The same for one who will soon let go, so that others wait for that and are not refused. If the
 * folder is locked, the error has the code EWOULDBLOCK. */
MUST_CHECK int output_dir_init_briefly(struct output_dir *output_dir, const char *folder,
                                       struct error *error);

/* A number that changes with each commit that changes anything. It takes no lock. */
int64_t output_dir_stamp(const char *folder);

/* Drops what was staged and not committed. */
void output_dir_release(struct output_dir *output_dir);

/* Fails, with an input error, if something that may not be replaced is in the way of PATH. */
MUST_CHECK int output_dir_check(const struct output_dir *output_dir, const char *path,
                                struct error *error);

/* Whether output_dir_check would pass. */
bool output_dir_is_free(const struct output_dir *output_dir, const char *path);

/* Whether PATH is as the last commit left it, which may be absent, and that commit got to its
 * end. */
bool output_dir_is_intact(const struct output_dir *output_dir, const char *path);

/* Fails, with an input error, if a commit could replace or remove the file INPUT, which may be
 * null. */
MUST_CHECK int output_dir_spare(const struct output_dir *output_dir, const char *input,
                                struct error *error);

MUST_CHECK int output_dir_put(struct output_dir *output_dir, const char *path, const void *bytes,
                              size_t size, struct error *error);

/* The same for a file that is too large for memory. Returns null with ERROR set. */
FILE *output_dir_open(struct output_dir *output_dir, const char *path, struct error *error);

/* Closes STREAM, and fails if any write to it did. */
MUST_CHECK int output_dir_close_take(struct output_dir *output_dir, const char *path, FILE *stream,
                                     struct error *error);

/* Returns a descriptor for reading a file that has been staged and closed, or -1. */
int output_dir_read_staged(const struct output_dir *output_dir, const char *path,
                           struct error *error);

/* Moves the staged files into place, and removes those of earlier commits that are not among them.
 * Signals wait meanwhile, if this is the only thread. */
MUST_CHECK int output_dir_commit(struct output_dir *output_dir, struct error *error);

/* The same, but of the earlier files it removes only those in the folder SWEPT, and only if some
 * staged file is new. */
MUST_CHECK int output_dir_amend(struct output_dir *output_dir, const char *swept,
                                struct error *error);

/* Removes, as far as it can, the committed files in FOLDER. This works on a full disk too. */
void output_dir_withdraw(const struct output_dir *output_dir, const char *folder);
