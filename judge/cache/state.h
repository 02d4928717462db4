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
    bool added_folders;

    pthread_mutex_t database_mutex; /* guards the two below */
    struct database *database;      /* opened when first needed */
    bool added_values;
};

void cache_warn(const struct cache *cache, const char *format, ...) PRINTF_LIKE(2);

/* The cache must have a root, and the caller must hold database_mutex or be its only user. */
struct database *cache_database(struct cache *cache);

/* Adds a new folder's size to the total, at once, since this process may never reach cache_trim. */
void cache_account(const struct cache *cache, int64_t bytes);

/* Sweeps, and evicts if the cache is past its bound. */
void cache_trim(struct cache *cache);
