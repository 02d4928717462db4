/* What a shard keeps of the class, and how merge gets it back. */
#pragma once

#include "classroom/output/graded_class.h"

/* Writes the sheets without their marks, and the code. The FIRST shard also writes what concerns
 * the whole class. A failure shows in ferror(STREAM). */
void shard_class_write(FILE *stream, const struct graded_class *graded_class, bool first);

/* Adds that from the shard in FOLDER. Shards are read in their order. */
MUST_CHECK int shard_class_read(struct graded_class *graded_class, const char *folder,
                                struct error *error);
