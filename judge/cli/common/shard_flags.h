/* The flags with which grade and verify do one part of their work. */
#pragma once

#include "cli/command.h"
#include "model/problem.h"
#include "model/shard.h"

extern const struct flag flag_shard;
extern const struct flag flag_limits;

/* Leaves SHARD zeroed without --shard. */
MUST_CHECK int shard_flags_read(const struct invocation *invocation, struct shard *shard,
                                struct error *error);

/* Where LIMITS has no time limit yet, takes it from the file of --limits, and adds a note to
 * PROBLEM. It is an input error if the file lacks it, or if there is a shard and no such file. */
MUST_CHECK int shard_flags_fix_limit(const struct invocation *invocation, struct problem *problem,
                                     struct limits *limits, struct error *error);
