/* What an output folder keeps of the class apart from its marks, and how to get it back. */
#pragma once

#include "classroom/output/graded_class.h"
#include "classroom/output/kept_files.h"

/* Stages the sheets and the code. Unless it is a shard after the first, it also stages what
 * concerns the whole class, the gradebook with it. */
MUST_CHECK int kept_class_stage(struct graded_class *graded_class, const struct kept_files *names,
                                struct output_dir *output_dir, struct error *error);

/* Stages a copy of the overrides at PATH, unless that is null. */
MUST_CHECK int kept_class_stage_overrides(const char *path, const struct kept_files *names,
                                          struct output_dir *output_dir, struct error *error);

/* Adds what FOLDER keeps. Shards are read in their order. */
MUST_CHECK int kept_class_read(struct graded_class *graded_class, const char *folder,
                               const struct kept_files *names, struct error *error);

/* Whether all of the class has been read by now. */
bool kept_class_is_whole(const struct graded_class *graded_class);
