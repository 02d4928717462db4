/* Joins the output folders of `grade --shard`. */
#pragma once

#include "classroom/output/student_output.h"
#include "classroom/shard/shard_class.h"
#include "classroom/shard/shard_head.h"

/* A zeroed list is empty. */
struct shards {
    ARRAY(struct shard_head) all; /* by their numbers */
};

/* It is an input error unless FOLDERS, of which there is at least one, hold every shard of one job,
 * each once and finished. SHARDS may be released whether or not this succeeds. */
MUST_CHECK int shards_read(struct shards *shards, const struct strlist *folders,
                           struct error *error);
void shards_release(struct shards *shards);

/* Adds a line for each thing that their hosts differed in. */
void shards_compare_hosts(const struct shards *shards, struct strlist *warnings);

/* Fills in a zeroed GRADED_CLASS, whose sheets have no marks yet. */
MUST_CHECK int shards_gather(const struct shards *shards, struct graded_class *graded_class,
                             struct error *error);

/* Gives each of those sheets its marks, and enters it in FILES, which are open. */
MUST_CHECK int shards_enter(const struct shards *shards, struct student_output *files,
                            struct error *error);
