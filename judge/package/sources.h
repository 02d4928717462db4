/* Gathering the files of a program. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"
#include "base/workspace.h"
#include "model/program.h"

/* Makes a submission of the files and folders that a user named. In a folder, links and what
 * package/clutter.h names are passed over, and so are binary files past a limit of their own. */
MUST_CHECK int sources_gather_submission(struct program *program, const struct strlist *paths,
                                         struct error *error);

/* The same for a program of the user's own. Unless one of PATHS is a folder, it may use the files
 * that it includes or imports from beside them. */
MUST_CHECK int sources_gather_own(struct program *program, const struct strlist *paths,
                                  struct error *error);

/* The same for the outputs of an output-only problem, of which only links and hidden files are
 * passed over. If PATHS is one archive, its files go into UNPACKED, which starts zeroed. */
MUST_CHECK int sources_gather_outputs(struct program *outputs, const struct strlist *paths,
                                      struct workspace *unpacked, struct error *error);

/* Gives PROGRAM, which has a name, what it would get from a folder that held the files of FOUND.
 * Sorts those, and adds the names of the binary files that do not fit to TOO_LARGE. */
MUST_CHECK int sources_gather_listed(struct program *program, struct program *found,
                                     struct strlist *too_large, struct error *error);

/* Makes a program, called NAME, of a file or folder that a package brings. Links are followed. */
MUST_CHECK int sources_gather_packaged(struct program *program, const char *path, const char *name,
                                       struct error *error);

/* The same for an example submission, whose folder is read as a user's is. */
MUST_CHECK int sources_gather_example(struct program *program, const char *path, const char *name,
                                      struct error *error);

/* The same for a folder of data, which may be empty and of which only hidden files are left out. */
MUST_CHECK int sources_gather_data(struct program *files, const char *path, const char *name,
                                   struct error *error);
