/* Putting a package that was made in a workspace where the user wants it. Nothing is overwritten,
 * and a failure leaves nothing at PATH. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

/* Says early what the two below would say of a PATH that is taken. */
MUST_CHECK int staged_check_path(const char *path, struct error *error);

/* Symbolic links stay links. */
MUST_CHECK int staged_publish_folder(const char *folder, const char *path, struct error *error);

/* FOLDER holds no links. See zip_write_folder for LISTS_FOLDERS. */
MUST_CHECK int staged_publish_zip(const char *folder, const char *path, bool lists_folders,
                                  struct error *error);
