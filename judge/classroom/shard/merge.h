/* Joins the output folders of `grade --shard`. */
#pragma once

#include "classroom/output/graded_class.h"

/* Writes what one run of grade would have, and warns of all that the shards' hosts differed in. It
 * is an input error unless FOLDERS, of which there is at least one, hold every shard of one job,
 * each once and finished. GRADED_CLASS may be released whether or not this succeeds. */
MUST_CHECK int merge_shards(struct graded_class *graded_class, const struct strlist *folders,
                            const struct output_request *request, struct error *error);
