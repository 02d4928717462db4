/* What a shard keeps of the class, and how merge gets it back. */
#pragma once

#include "classroom/gradebook.h"
#include "report/class.h"
#include "similarity/corpus.h"

/* A class on its way to the output folder. A zeroed one may be released. */
struct cohort {
    struct class_marks marks;
    struct gradebook gradebook;
    char *column; /* of the gradebook, if the user chose it */
    struct corpus corpus;
    struct class_summary summary;

    /* What the members above borrow, if they were read from shards. */
    struct strlist texts;
    ARRAY(struct student *) students;
};

void cohort_release(struct cohort *cohort);

/* Writes the sheets without their marks, and the code. The FIRST shard also writes what concerns
 * the whole class. A failure shows in ferror(STREAM). */
void shard_class_write(FILE *stream, const struct cohort *cohort, bool first);

/* Adds that from the shard in FOLDER. Shards are read in their order. */
MUST_CHECK int shard_class_read(struct cohort *cohort, const char *folder, struct error *error);
