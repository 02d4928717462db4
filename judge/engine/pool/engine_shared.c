/* Sets up what the workers share. */
#include "engine/pool/engine_shared.h"

#include "language/support.h"

struct memo {
    const struct memo_kind *kind;
    const void *owner;
    pthread_mutex_t lock; /* held while the thing is made */
    void *thing;
    struct error error;
};

int engine_shared_init(struct engine_shared *shared, const struct engine_options *options,
                       struct error *error)
{
    *shared = (struct engine_shared){
        .quiet = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .dependencies_lock = PTHREAD_MUTEX_INITIALIZER,
        .cache = cache_new(options->use_cache, options->warn),
        .order_precompiled = options->order_precompiled,
    };
    if (languages_init(&shared->languages, error) < 0)
        return -1;
    shared->host = sandbox_host_new(options->best_tier, options->worst_tier, error);
    if (!shared->host)
        return -1;
    return support_install(shared->cache, &shared->support, &shared->support_key, error);
}

void engine_shared_release(struct engine_shared *shared)
{
    ARRAY_EACH (slot, &shared->memos) {
        struct memo *memo = *slot;
        if (memo->kind->release)
            memo->kind->release(memo->thing);
        free(memo->thing);
        error_release(&memo->error);
        free(memo);
    }
    ARRAY_RELEASE(&shared->memos);
    stamps_release(&shared->dependencies);
    cached_folder_release(&shared->support);
    cache_free(shared->cache);
    sandbox_host_free(shared->host);
    languages_release(&shared->languages);
}

static struct memo *find_memo(struct engine_shared *shared, const struct memo_kind *kind,
                              const void *owner)
{
    ARRAY_EACH (slot, &shared->memos) {
        if ((*slot)->kind == kind && (*slot)->owner == owner)
            return *slot;
    }
    struct memo *memo = xmalloc(sizeof *memo);
    *memo = (struct memo){.kind = kind, .owner = owner, .lock = PTHREAD_MUTEX_INITIALIZER};
    ARRAY_PUSH(&shared->memos, memo);
    return memo;
}

const void *engine_shared_memo(struct engine_shared *shared, const struct memo_kind *kind,
                               const void *owner, void *context, struct error *error)
{
    pthread_mutex_lock(&shared->lock);
    struct memo *memo = find_memo(shared, kind, owner);
    pthread_mutex_unlock(&shared->lock);

    pthread_mutex_lock(&memo->lock);
    if (!memo->thing) {
        memo->thing = xcalloc(1, kind->size);
        if (kind->make(memo->thing, context, &memo->error) == 0)
            error_release(&memo->error);
    }
    pthread_mutex_unlock(&memo->lock);

    if (memo->error.kind == ERROR_NONE)
        return memo->thing;
    error_copy(error, &memo->error);
    return NULL;
}

static int make_own_digest(void *thing, void *cache, struct error *error)
{
    return cache_digest_file(cache, "/proc/self/exe", thing, error);
}

const struct digest *engine_shared_own_digest(struct engine_shared *shared, struct error *error)
{
    static const struct memo_kind kind = {sizeof(struct digest), make_own_digest, NULL};
    return engine_shared_memo(shared, &kind, NULL, shared->cache, error);
}

static int make_toolchain(void *thing, void *context, struct error *error)
{
    return toolchain_init(thing, *(const struct language **)context, error);
}

static void release_toolchain(void *thing)
{
    toolchain_release(thing);
}

const struct toolchain *engine_shared_toolchain(struct engine_shared *shared,
                                                const struct language *language,
                                                struct error *error)
{
    static const struct memo_kind kind = {sizeof(struct toolchain), make_toolchain,
                                          release_toolchain};
    return engine_shared_memo(shared, &kind, language, &language, error);
}
