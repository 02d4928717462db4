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

struct shelf_entry {
    char *name;
    int64_t bytes;
    int64_t used_ns; /* since the epoch */
};

struct shelf_listing {
    struct shelf_entry *items;
    size_t count;
    size_t capacity;
};

enum shelf_finding {
    SHELF_FOUND,
    SHELF_ABSENT,
    SHELF_DAMAGED,
};

/* A damaged entry is removed, unless it is held. */
enum shelf_finding shelf_find(const char *root, const struct digest *key,
                              struct cached_folder *found);

/* Makes an entry in staging/, and holds it. */
MUST_CHECK int shelf_stage(const char *root, struct cached_folder *staged, struct error *error);

/* Seals a staged entry that has been filled, and sets BYTES to the room that it takes. */
MUST_CHECK int shelf_seal(const struct cached_folder *staged, int64_t *bytes, struct error *error);

/* Moves a sealed entry to its place. If KEY is there already, FOLDER becomes that entry. If neither
 * can be had, FOLDER stays in staging/, where it serves as well until it is released. */
void shelf_publish(const char *root, const struct digest *key, struct cached_folder *folder);

/* Removes and releases a staged entry. */
void shelf_abandon(struct cached_folder *staged);

void shelf_list(const char *root, struct shelf_listing *listing);
void shelf_listing_release(struct shelf_listing *listing);

/* Removes an entry. One that is held stays, and the error's code is then EWOULDBLOCK. */
MUST_CHECK int shelf_evict(const char *root, const char *name, struct error *error);

/* The same where the cause of a failure does not matter. Says whether the entry is gone. */
bool shelf_try_to_evict(const char *root, const char *name);

/* Removes what nobody holds in staging/. */
void shelf_sweep(const char *root);
