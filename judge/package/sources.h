/* Gathering the files of a program. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"
#include "model/program.h"

/* Makes a submission of the files and folders that a user named. */
MUST_CHECK int sources_gather_submission(struct program *program, const struct strlist *paths,
                                         struct error *error);

/* Makes a program, called NAME, of a file or folder that a package brings. Links are followed. */
MUST_CHECK int sources_gather_packaged(struct program *program, const char *path, const char *name,
                                       struct error *error);
