/* What tools leave in a folder of source code. `run` and `grade` both go by this one list. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

enum clutter_kind {
    CLUTTER_JUNK = 1 << 0,   /* left by a system, an editor or a tool; may be a folder */
    CLUTTER_BACKUP = 1 << 1, /* the same, but it may also be a student called Jan Bak */
    CLUTTER_BUILT = 1 << 2,  /* a compiler's output, or an IDE's project */
    CLUTTER_REPORT = 1 << 3, /* a document or a film */
};

/* Whether the last part of PATH is of one of the KINDS. That is nobody's source code, but a program
 * may read it unless clutter_is_path says otherwise. */
bool clutter_is(const char *path, unsigned kinds);

/* Whether a folder of this NAME is no part of a submission, as none of junk or backups is. */
bool clutter_is_folder(const char *name);

/* Whether the file at a relative PATH, or any folder that leads to it, is no part of one. */
bool clutter_is_path(const char *path);

/* The names of the files that mark the folder which holds them as a build tool's own. The list ends
 * with a null. */
extern const char *const clutter_markers[];

/* Whether a file that begins with these bytes is a compiled program or library. */
bool clutter_is_compiled(const struct buffer *start);
