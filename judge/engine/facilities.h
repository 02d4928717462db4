/* What all workers share. */
#pragma once

#include <pthread.h>

#include "cache/stamp.h"
#include "engine/engine.h"
#include "language/toolchain.h"

struct facilities {
    struct sandbox_host *host;
    struct cache *cache;
    struct languages languages;
    struct cached_folder support;
    struct digest support_key;
    groundwork_orderer *order_groundwork; /* may be null */

    /* Held for reading during all work, and for writing by a run that needs the machine alone. */
    pthread_rwlock_t quiet;

    pthread_mutex_t lock; /* guards the list of memos, but not what is in them */
    ARRAY(struct memo *) memos;

    pthread_mutex_t dependencies_lock;
    struct stamps dependencies; /* see engine/dependencies.h */
};

/* FACILITIES may be released whether or not this succeeds. */
MUST_CHECK int facilities_init(struct facilities *facilities, const struct engine_options *options,
                               struct error *error);
void facilities_release(struct facilities *facilities);

/* A kind of thing that is made once, by whoever needs it first, and kept until the end. */
struct memo_kind {
    size_t size;
    int (*make)(void *thing, void *context, struct error *error); /* THING starts zeroed */
    void (*release)(void *thing);                                 /* may be null */
};

/* The thing of KIND that belongs to OWNER, or null with the error that making it gave. */
const void *facilities_memo(struct facilities *facilities, const struct memo_kind *kind,
                            const void *owner, void *context, struct error *error);

/* The digest of this program, since a mended judge may give another verdict. Null with ERROR set.
 */
const struct digest *facilities_own_digest(struct facilities *facilities, struct error *error);

const struct toolchain *facilities_toolchain(struct facilities *facilities,
                                             const struct language *language, struct error *error);
