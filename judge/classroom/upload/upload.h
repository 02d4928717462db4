/* The files that go back to the course platform, and the steps for the teacher. */
#pragma once

#include "classroom/output/output_dir.h"
#include "classroom/upload/upload_format.h"
#include "codec/zip_writer.h"

/* A zeroed one may be released. */
struct upload {
    const struct platform *platform;
    struct gradebook *gradebook;
    const struct class_marks *marks;
    struct output_dir *output_dir;

    char **comments; /* for each sheet; null if the gradebook takes none */
    size_t *sharers; /* for each sheet, the one before it that has the same entry; or NOBODY */
    struct map last_sharers; /* from each entry */
    FILE *stream;            /* of the zip, once it has a file */
    struct zip_writer zip;

    size_t awkward;           /* files that will have a misleading name */
    struct strlist unplaced;  /* those who have a grade, but no place in the zip */
    struct strlist uncertain; /* those with marks of their own, whose hand-in may be a group's */
    struct strlist divided;   /* groups that have one place, but not one feedback */
};

/* The download is from PLATFORM. GRADEBOOK may be zeroed. It checks that OUTPUT_DIR can take the
 * files, and borrows all that it is given. */
MUST_CHECK int upload_init(struct upload *upload, const struct platform *platform,
                           struct gradebook *gradebook, const struct class_marks *marks,
                           struct output_dir *output_dir, struct error *error);
void upload_release(struct upload *upload);

/* Call it for each sheet in turn, once that is settled. One without a grade gets nothing. */
MUST_CHECK int upload_add(struct upload *upload, const struct mark_sheet *sheet,
                          const struct rendered_results *rendered, struct error *error);

/* Stages the files once the gradebook has been filled in, and adds the STEPS. */
MUST_CHECK int upload_finish(struct upload *upload, struct strlist *steps, struct error *error);
