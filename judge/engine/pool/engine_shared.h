/* What all workers share. */
#pragma once

#include <pthread.h>

#include "cache/stamp.h"
#include "engine/engine.h"
#include "language/toolchain.h"

struct engine_shared {
    struct sandbox_host *host;
    struct cache *cache;
    struct languages languages;
    struct cached_folder support;
    struct digest support_key;
    precompiled_orderer *order_precompiled; /* may be null */

    /* Held for reading during all work, and for writing by a run that needs the machine alone. */
    pthread_rwlock_t quiet;

    pthread_mutex_t lock; /* guards the list of memos, but not what is in them */
    ARRAY(struct memo *) memos;

    pthread_mutex_t dependencies_lock;
    struct stamps dependencies; /* see engine/build/dependencies.h */
};

/* SHARED may be released whether or not this succeeds. */
MUST_CHECK int engine_shared_init(struct engine_shared *shared,
                                  const struct engine_options *options, struct error *error);
void engine_shared_release(struct engine_shared *shared);

/* A kind of thing that is made once, by whoever needs it first, and kept until the end. */
struct memo_kind {
    size_t size;
    int (*make)(void *thing, void *context, struct error *error); /* THING starts zeroed */
    void (*release)(void *thing);                                 /* may be null */
};

/* The thing of KIND that belongs to OWNER, or null with the error that making it gave. */
const void *engine_shared_memo(struct engine_shared *shared, const struct memo_kind *kind,
                               const void *owner, void *context, struct error *error);

/* The digest of this program, since a mended judge may give another verdict. Null with ERROR set.
 */
const struct digest *engine_shared_own_digest(struct engine_shared *shared, struct error *error);

const struct toolchain *engine_shared_toolchain(struct engine_shared *shared,
                                                const struct language *language,
                                                struct error *error);
