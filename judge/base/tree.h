/* Folders and all that is below them. Paths are relative to FOLDER, which may be AT_FDCWD. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/error.h"
#include "base/strlist.h"

enum {
    TREE_MAX_DEPTH = 64
};

/* Adds the names in one folder to NAMES, which is then sorted by bytes. */
MUST_CHECK int tree_list_at(int folder, const char *path, struct strlist *names,
                            struct error *error);
MUST_CHECK int tree_list(const char *path, struct strlist *names, struct error *error);

/* Like `mkdir -p`. The folders that it makes get exactly MODE, whatever the umask is. */
MUST_CHECK int tree_make_folders_at(int folder, const char *path, mode_t mode, struct error *error);

/* The functions below are for trees that an untrusted program made. They follow no link. */

/* Returns a descriptor of the folder PATH. */
int tree_open_at(int folder, const char *path, struct error *error);

/* The same for a folder that is made first, with MODE, if it is missing. */
int tree_create_at(int folder, const char *path, mode_t mode, struct error *error);

/* Removes PATH and all below it, however deep it is and whatever its modes are. A path that does
 * not exist is no error. */
MUST_CHECK int tree_remove_at(int folder, const char *path, struct error *error);

/* Removes all that is in FOLDER. */
MUST_CHECK int tree_empty(int folder, struct error *error);

/* Copies the folders and regular files in FROM into TO, readable by everyone and executable where
 * they were. */
MUST_CHECK int tree_copy(int from, int to, struct error *error);

/* Gives all that is in FOLDER, as far as it can be reached, to USER and GROUP. */
MUST_CHECK int tree_set_owner(int folder, uid_t user, gid_t group, struct error *error);

struct tree_usage {
    int64_t bytes; /* the sum of the files' sizes */
    int64_t entries;
    bool incomplete; /* a part was too deep, or closed to us */
};

/* A folder that its owner may not read or enter is given those rights. */
struct tree_usage tree_measure(int folder);
