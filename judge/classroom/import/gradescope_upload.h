/* One student's hand-in, as Gradescope gives it to an autograder. */
#pragma once

#include "classroom/import/download.h"

/* Reads the folder at PATH as a class of one, even if it is empty. The student's name and the time
 * come from the metadata beside that folder, if there is any. DOWNLOAD may be released whether or
 * not this succeeds. */
MUST_CHECK int gradescope_upload_read(struct download *download, const char *path,
                                      struct error *error);
