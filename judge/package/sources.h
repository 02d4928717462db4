/* Gathering the files of a program. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"
#include "model/program.h"

/* Makes a submission of the files and folders that a user named. In a folder, links, hidden files,
 * binaries and what editors and builds leave behind are passed over. */
MUST_CHECK int sources_gather_submission(struct program *program, const struct strlist *paths,
                                         struct error *error);

/* Makes a program, called NAME, of a file or folder that a package brings. Links are followed. */
MUST_CHECK int sources_gather_packaged(struct program *program, const char *path, const char *name,
                                       struct error *error);

/* The same for an example submission, which has no use for binaries. */
MUST_CHECK int sources_gather_example(struct program *program, const char *path, const char *name,
                                      struct error *error);

/* The same for a folder of data, which may be empty and of which only hidden files are left out. */
MUST_CHECK int sources_gather_data(struct program *files, const char *path, const char *name,
                                   struct error *error);
