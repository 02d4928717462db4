/* What grade and merge share: the output folder, the teacher's overrides, and the last steps. */
#pragma once

#include "classroom/output/output_dir.h"
#include "classroom/shard/shard_class.h"
#include "cli/common/output.h"

extern const struct flag flag_folder;
extern const struct flag flag_overrides;

/* Sets the summary's folder to that of -o, which must be given. */
MUST_CHECK int grade_output_begin(const struct invocation *invocation,
                                  struct graded_class *graded_class, struct error *error);

/* Whether the folder at PATH, which need not exist yet, is FOLDER or lies in it. */
bool grade_output_lies_in(const char *path, const char *folder);

/* Sets *PATH to the file of overrides, which GRADED_CLASS owns, or to null if there is none. */
MUST_CHECK int grade_output_find_overrides(const struct invocation *invocation,
                                           struct graded_class *graded_class, const char **path,
                                           struct error *error);

/* Locks the folder, and checks that it can take the files. */
MUST_CHECK int grade_output_open_folder(const struct graded_class *graded_class,
                                        struct output_dir *output_dir, struct error *error);

/* Stages what needs the whole class: the gradebook, the similar pairs and the page. */
MUST_CHECK int grade_output_stage_class(struct graded_class *graded_class,
                                        struct output_dir *output_dir, bool reuse_ranking,
                                        struct error *error);

/* Commits the files and reports. Returns the exit status, or -1. */
int grade_output_finish(struct graded_class *graded_class, struct output_dir *output_dir,
                        struct output *output, struct error *error);
