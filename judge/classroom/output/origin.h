/* How an output folder was made, so that review can read its tables alike, and grade it again. */
#pragma once

#include "classroom/output/graded_class.h"

#define ORIGIN_FILE OUTPUT_DIR_OWN_FOLDER "/origin.json"

/* A zeroed one may be released. */
struct origin {
    char *folder; /* where it was written; these two are absolute */
    char *working_folder;
    char *overrides;          /* the absolute path, if they are not the folder's own; or null */
    char *encoding;           /* or null */
    struct strlist arguments; /* of grade, but for the folder; none if it was merged */
};

MUST_CHECK int origin_stage(const struct output_request *request, struct output_dir *output_dir,
                            struct error *error);
MUST_CHECK int origin_read(struct origin *origin, const char *folder, struct error *error);
void origin_release(struct origin *origin);
