/* What `grade --shard` does beyond grading, in the order of the calls. */
#pragma once

#include "classroom/class_input.h"
#include "classroom/shard/shard_head.h"
#include "engine/engine.h"

/* Leaves INPUT with only the sheets of its shard, and begins a zeroed HEAD. */
MUST_CHECK int grade_shard_take(struct class_input *input, struct shard_head *head,
                                struct error *error);

/* The first shard keeps the overrides for merge. */
MUST_CHECK int grade_shard_stage_overrides(const struct class_input *input,
                                           struct output_dir *output_dir, struct error *error);

/* Adds the problems, their limits and the class. */
MUST_CHECK int grade_shard_add_terms(const struct class_input *input, struct cache *cache,
                                     struct shard_head *head, struct error *error);

/* Adds the sandbox, and the toolchains of the LANGUAGES. */
void grade_shard_add_host(const struct class_input *input, const struct engine *engine,
                          const struct strlist *languages, struct shard_head *head);

/* Stages the rest of what merge needs. */
MUST_CHECK int grade_shard_stage(struct class_input *input, struct shard_head *head,
                                 struct output_dir *output_dir, struct error *error);
