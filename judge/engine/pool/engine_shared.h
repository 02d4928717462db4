/* What all workers share. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "cache/stamp.h"
#include "engine/engine.h"
#include "engine/pool/memo.h"
#include "language/toolchain.h"

struct engine_shared {
    struct sandbox_host *host;
    struct cache *cache;
    struct languages languages;
    struct cached_folder support;
    struct digest support_key;
    precompiled_orderer *order_precompiled; /* may be null */
    bool plain_starts;

    /* Held for reading during all work, and for writing by a run that needs the machine alone. */
    pthread_rwlock_t quiet;

    /* How often the cache was asked for a folder. Only then can a path come to name another. */
    atomic_uint folder_lookups;

    struct memos own_memos; /* of this program */

    /* What is known of the toolchains. It expires whenever a problem is released, as do the
     * dependencies, so a problem that is loaded again meets the host as a new process would. */
    struct memos host_memos;

    pthread_mutex_t problems_lock;
    ARRAY(struct problem_memos *) problems; /* each that has been worked on, and is still there */

    pthread_mutex_t dependencies_lock;
    struct stamps dependencies; /* see engine/build/dependencies.h */
};

/* SHARED may be released whether or not this succeeds. */
MUST_CHECK int engine_shared_init(struct engine_shared *shared,
                                  const struct engine_options *options, struct error *error);
void engine_shared_release(struct engine_shared *shared);

/* What has been made for PROBLEM. It is released with the problem, or with SHARED if that goes
 * first. For as long, what host_memos gives after this call stays valid too. */
struct memos *engine_shared_memos_of(struct engine_shared *shared, const struct problem *problem);

/* The digest of this program, since a mended judge may give another verdict. Null with ERROR
 * set. */
const struct digest *engine_shared_own_digest(struct engine_shared *shared, struct error *error);

const struct toolchain *engine_shared_toolchain(struct engine_shared *shared,
                                                const struct language *language,
                                                struct error *error);
