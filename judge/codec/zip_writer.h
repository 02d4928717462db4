/* Writing zip files. */
#pragma once

#include "base/error.h"

/* Writes a zip of all the files below FOLDER to FD. They keep their permissions. */
MUST_CHECK int zip_write_folder(const char *folder, int fd, struct error *error);
