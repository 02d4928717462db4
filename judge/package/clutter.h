/* What tools leave in a folder of source code, and no program reads. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* Whether a file or a folder of this NAME, which has no slash, is no part of a submission. */
bool clutter_is_file(const char *name);
bool clutter_is_folder(const char *name);

/* The same for the file at a relative PATH, or for any folder that leads to it. */
bool clutter_is_path(const char *path);

/* The names of the files that mark the folder which holds them as a build tool's own. The list ends
 * with a null. */
extern const char *const clutter_markers[];

/* Whether a file that begins with these bytes is a compiled program or library. */
bool clutter_is_compiled(const struct buffer *start);
