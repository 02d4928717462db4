/* What the files of cache/ share, and nobody else sees. */
#pragma once

#include <pthread.h>

#include "base/workspace.h"
#include "cache/cache.h"

#define DATABASE_NAME "results.sqlite"

struct cache {
    cache_warner *warn;
    char *root; /* null if there is no lasting cache */

    pthread_mutex_t folders_mutex; /* guards the three below */
    bool bypassed;                 /* new folders go to the workspace */
    struct workspace workspace;    /* made when first needed */
    int64_t added_bytes;           /* of the folders that this process put under the root */

    pthread_mutex_t database_mutex; /* guards the two below */
    struct database *database;      /* opened when first needed */
    bool added_values;
};

void cache_warn(const struct cache *cache, const char *format, ...) PRINTF_LIKE(2);

/* The cache must have a root, and the caller must hold database_mutex or be its only user. */
struct database *cache_database(struct cache *cache);

/* Accounts for what this process stored, and evicts if the cache is then past its bound. */
void cache_trim(struct cache *cache);
