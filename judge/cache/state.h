/* What the files of cache/ share, and nobody else sees. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/workspace.h"
#include "cache/cache.h"

#define DATABASE_NAME "results.sqlite"

struct cache {
    cache_warner *warn;
    char *root; /* null if there is no lasting cache */

    pthread_mutex_t folders_mutex; /* guards the two below */
    bool bypassed;                 /* new folders go to the workspace */
    struct workspace workspace;    /* made when first needed */

    pthread_mutex_t database_mutex;
    struct database *database; /* opened when first needed */

    atomic_bool has_grown;
    _Atomic int64_t untrimmed_bytes; /* stored since the last trim */
};

void cache_warn(const struct cache *cache, const char *format, ...) PRINTF_LIKE(2);

MUST_CHECK int cache_check_root(const struct cache *cache, struct error *error);

/* The cache must have a root, and the caller must hold database_mutex or be its only user. */
struct database *cache_database(struct cache *cache);

/* Stores a folder under the root, or fails. */
MUST_CHECK int cache_store_lasting(struct cache *cache, const struct digest *key,
                                   cache_filler *fill, void *context, struct cached_folder *stored,
                                   struct error *error);

/* The bound on the size. It warns of a bad setting unless it is QUIET. */
int64_t cache_bound_bytes(const struct cache *cache, bool quiet);

/* Removes the claims that nobody holds. */
void cache_clear_claims(const struct cache *cache);

/* Adds a new folder's size to the total, at once, since this process may never reach cache_trim. */
void cache_account(const struct cache *cache, int64_t bytes);

/* Notes that BYTES were stored, and trims if enough has been since the last time. The caller must
 * hold neither mutex. */
void cache_note_growth(struct cache *cache, int64_t bytes);

/* Sweeps, and evicts if the cache is past BOUND_BYTES. */
void cache_trim(struct cache *cache, int64_t bound_bytes);
