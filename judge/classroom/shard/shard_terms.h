/* Digests of what a class is graded with, by which merge tells that shards belong together. They
 * go by contents, never by paths, times, or the toolchains of the host. */
#pragma once

#include "cache/cache.h"
#include "classroom/import/download.h"
#include "model/problem.h"

/* All that can affect a result, apart from the problem's own limits. */
MUST_CHECK int shard_terms_digest_problem(const struct problem *problem, struct cache *cache,
                                          struct digest *digest, struct error *error);

/* Who handed in what, and when. */
struct digest shard_terms_digest_class(const struct download *download, struct cache *cache);
