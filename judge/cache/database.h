/* Values by key, in an SQLite file that several processes share. This file is private to cache/.
 *
 * Nothing here fails. A corrupt file is rebuilt, any other trouble ends the use of the file, and
 * each is reported to WARN once. A database is for one thread at a time. */
#pragma once

#include "cache/cache.h"

enum stored_kind {
    STORED_CASE = 1,
    STORED_NUMBER = 2,
    STORED_FILE_DIGEST = 3,
    STORED_CHECKS = 4,
};

/* The values that were last used at one moment. */
struct value_generation {
    int64_t used_ns; /* since the epoch */
    int64_t bytes;   /* their share of the file */
};

struct generations {
    struct value_generation *items;
    size_t count;
    size_t capacity;
};

/* WARN may be null. */
struct database *database_new(const char *path, cache_warner *warn);

/* Commits first. DATABASE may be null. */
void database_free(struct database *database);

/* VALUE must be empty. */
bool database_find(struct database *database, enum stored_kind kind, const struct digest *key,
                   struct buffer *value);

/* Others see the value after the next commit. Storing commits about once a second. */
void database_store(struct database *database, enum stored_kind kind, const struct digest *key,
                    const struct buffer *value);
void database_commit(struct database *database);

int64_t database_count(struct database *database, enum stored_kind kind);
void database_list_generations(struct database *database, struct generations *generations);

/* Removes the values last used at or before USED_NS, and says whether it could. */
bool database_evict(struct database *database, int64_t used_ns);
