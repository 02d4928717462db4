/* Reads each student's marks as they were judged, with their rendered results and their works. */
#pragma once

#include "classroom/output/kept_files.h"
#include "model/marks.h"

/* A zeroed one may be released. */
struct kept_marks {
    char *path;
    FILE *marks;
    FILE *works;
};

/* Where a student's records begin. */
struct kept_place {
    off_t marks;
    off_t works;
};

MUST_CHECK int kept_marks_init(struct kept_marks *kept, const char *folder,
                               const struct kept_files *names, struct error *error);
void kept_marks_release(struct kept_marks *kept);

bool kept_marks_at_end(const struct kept_marks *kept);
struct kept_place kept_marks_tell(const struct kept_marks *kept);
void kept_marks_seek(const struct kept_marks *kept, struct kept_place place);

/* Reads the next student, who must be that of SHEET. Its overrides stay. RENDERED is empty, and
 * gets no sources. */
MUST_CHECK int kept_marks_read(const struct kept_marks *kept, struct mark_sheet *sheet,
                               struct rendered_results *rendered, struct error *error);

/* Takes those from its works. */
MUST_CHECK int kept_marks_add_sources(const struct kept_marks *kept,
                                      struct rendered_results *rendered, struct error *error);
