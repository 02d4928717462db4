/* The table that a teacher exported from a course platform, and will import again. */
#pragma once

#include "classroom/roster/worksheet.h"

/* A zeroed gradebook may be released. */
struct gradebook {
    struct roster roster;
    const struct platform *platform;
    struct worksheet worksheet; /* if its format is one */
    size_t column;              /* the one to fill in */
    double maximum;             /* of a grade there; NO_SCORE if the table does not say */
    char decimal_mark;          /* of that maximum, or 0 */
};

struct gradebook_request {
    const char *path;
    const char *column;  /* the title that the user chose, or null */
    const char *problem; /* its name, if there is only one; else null */
};

/* It is an input error if more than one column could be meant. GRADEBOOK may be released whether or
 * not this succeeds. */
MUST_CHECK int gradebook_read(struct gradebook *gradebook, const struct gradebook_request *request,
                              struct error *error);
void gradebook_release(struct gradebook *gradebook);

/* Whether it is the worksheet of the download that it was enrolled with. */
bool gradebook_describes_download(const struct gradebook *gradebook);

/* Leaves those in doubt who have no work, though their row shows that there is some or may yet
 * be. */
void gradebook_doubt_absentees(const struct gradebook *gradebook, struct class_marks *marks);

/* Appends the file, with the grades in it, to BYTES. The cell of a student without a grade stays as
 * it was, and so does a locked one. Adds lines that say what was done to REMARKS. */
MUST_CHECK int gradebook_fill(struct gradebook *gradebook, const struct class_marks *marks,
                              struct buffer *bytes, struct strlist *remarks, struct error *error);
