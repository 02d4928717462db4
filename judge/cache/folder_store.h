/* Stored folders, as they lie on disk under a ROOT. This file is private to cache/.
 *
 *     folders/KEY/files/   what was stored
 *     folders/KEY/seal     its size and fingerprint; modified at each use, and locked by each user
 *     staging/NAME/        the same, while it is being written or removed
 *
 * An entry appears and vanishes by a rename, so nobody sees half of one. The lock is on a regular
 * file because on NFS an exclusive lock needs a descriptor that is open for writing. */
#pragma once

#include "cache/cache.h"

struct folder_store_entry {
    char *name;
    int64_t bytes;
    int64_t used_ns; /* since the epoch */
};

struct folder_store_listing {
    struct folder_store_entry *items;
    size_t count;
    size_t capacity;
};

enum folder_store_finding {
    FOLDER_STORE_FOUND,
    FOLDER_STORE_ABSENT,
    FOLDER_STORE_DAMAGED,
};

/* A damaged entry is removed, unless it is held. */
enum folder_store_finding folder_store_find(const char *root, const struct digest *key,
                                            struct cached_folder *found);

/* Makes an entry in staging/, and holds it. */
MUST_CHECK int folder_store_stage(const char *root, struct cached_folder *staged,
                                  struct error *error);

/* Seals a staged entry that has been filled, and sets BYTES to the room that it takes. */
MUST_CHECK int folder_store_seal(const struct cached_folder *staged, int64_t *bytes,
                                 struct error *error);

/* Moves a sealed entry to its place. If KEY is there already, FOLDER becomes that entry. If neither
 * can be had, FOLDER stays in staging/, where it serves as well until it is released. */
void folder_store_publish(const char *root, const struct digest *key, struct cached_folder *folder);

/* Removes and releases a staged entry. */
void folder_store_abandon(struct cached_folder *staged);

void folder_store_list(const char *root, struct folder_store_listing *listing);
void folder_store_listing_release(struct folder_store_listing *listing);

/* Removes an entry. One that is held stays, and the error's code is then EWOULDBLOCK. */
MUST_CHECK int folder_store_evict(const char *root, const char *name, struct error *error);

/* The same where the cause of a failure does not matter. Says whether the entry is gone. */
bool folder_store_try_to_evict(const char *root, const char *name);

/* Removes what nobody holds in staging/. */
void folder_store_sweep(const char *root);
