/* What a shard keeps of the class, and how merge gets it back. */
#pragma once

#include "classroom/roster/gradebook.h"
#include "classroom/similarity/corpus.h"
#include "report/text/class.h"

/* A class on its way to the output folder. A zeroed one may be released. */
struct graded_class {
    struct class_marks marks;
    struct gradebook gradebook;
    char *column; /* of the gradebook, if the user chose it */
    struct corpus corpus;
    struct class_summary summary;

    /* What the members above borrow, if they were read from shards. */
    struct strlist texts;
    ARRAY(struct student *) students;
};

void graded_class_release(struct graded_class *graded_class);

/* Writes the sheets without their marks, and the code. The FIRST shard also writes what concerns
 * the whole class. A failure shows in ferror(STREAM). */
void shard_class_write(FILE *stream, const struct graded_class *graded_class, bool first);

/* Adds that from the shard in FOLDER. Shards are read in their order. */
MUST_CHECK int shard_class_read(struct graded_class *graded_class, const char *folder,
                                struct error *error);
