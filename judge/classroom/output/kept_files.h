/* What an output folder keeps, so that merge and review can settle its marks again without the
 * problems or the class. None of it is a promise to anyone else. */
#pragma once

#include "classroom/output/output_dir.h"

/* A `work` record (record/work.h) for each student and problem, in the order of the results. Each
 * line stands alone, so the files of several output folders can be joined. */
#define WORKS_FILE OUTPUT_DIR_OWN_FOLDER "/works.jsonl"

struct kept_files {
    const char *sheets;    /* see kept_class.h */
    const char *marks;     /* see kept_marks.h */
    const char *gradebook; /* as the teacher gave it */
    const char *overrides; /* those that the shards were graded with */
};

/* The names tell a shard from a whole class. */
extern const struct kept_files shard_files;
extern const struct kept_files class_files;
