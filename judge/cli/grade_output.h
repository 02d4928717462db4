/* What grade and merge share: the output folder, the teacher's overrides, and the last steps. */
#pragma once

#include "classroom/outbox.h"
#include "classroom/shard_class.h"
#include "cli/output.h"

extern const struct flag flag_folder;
extern const struct flag flag_overrides;

/* Sets the summary's folder to that of -o, which must be given. */
MUST_CHECK int grade_output_begin(const struct invocation *invocation, struct cohort *cohort,
                                  struct error *error);

/* Whether the folder at PATH, which need not exist yet, is FOLDER or lies in it. */
bool grade_output_lies_in(const char *path, const char *folder);

/* Sets *PATH to the file of overrides, which COHORT owns, or to null if there is none. */
MUST_CHECK int grade_output_find_overrides(const struct invocation *invocation,
                                           struct cohort *cohort, const char **path,
                                           struct error *error);

/* Locks the folder, and checks that it can take the files. */
MUST_CHECK int grade_output_open_folder(const struct cohort *cohort, struct outbox *outbox,
                                        struct error *error);

/* Stages what needs the whole class: the gradebook, the similar pairs and the page. */
MUST_CHECK int grade_output_stage_class(struct cohort *cohort, struct outbox *outbox,
                                        bool reuse_ranking, struct error *error);

/* Commits the files and reports. Returns the exit status, or -1. */
int grade_output_finish(struct cohort *cohort, struct outbox *outbox, struct output *output,
                        struct error *error);
