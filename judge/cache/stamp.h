/* Telling that a file has changed without reading it.
 *
 * A stamp holds the time of the last change of status, which no tool can set back. So a file that
 * was edited and then restored does not get its old stamp again. */
#pragma once

#include "base/map.h"
#include "codec/digest.h"

/* That of a missing file is zeroed. */
struct stamp {
    int64_t inode;
    int64_t size;
    int64_t changed_ns;
};

/* Follows links. A second change within one tick of the file system's clock would not show, so this
 * waits for the end of the tick in which the file last changed. */
struct stamp stamp_take(const char *path);

bool stamp_equal(const struct stamp *a, const struct stamp *b);

/* The time that a file would get if it changed at this moment. */
int64_t stamp_clock_ns(void);

/* Whether the file may have changed since START_NS, which stamp_clock_ns gave. */
bool stamp_is_since(const struct stamp *stamp, int64_t start_ns);

/* PATH may be null. */
void stamp_hash_file(struct hasher *hasher, const char *path);

/* These take a file, or a folder with all that is below it, apart from hidden files, editors'
 * backups and Python's compiled copies. The first hashes the stamps, the second only the names. */
void stamp_hash_tree(struct hasher *hasher, const char *path);
void stamp_hash_names(struct hasher *hasher, const char *path);

/* The stamps that some files had when they were first asked about. A zeroed set is empty. */
struct stamps {
    ARRAY(struct stamped_file {
        char *path;
        struct stamp stamp;
    }) files;
    struct map index;
};

struct stamp stamps_get(struct stamps *stamps, const char *path);

/* Replaces any stamp that PATH had. */
void stamps_put(struct stamps *stamps, const char *path, struct stamp stamp);

/* The path of the first file that has changed since, or null. */
const char *stamps_find_change(const struct stamps *stamps);

void stamps_release(struct stamps *stamps);
