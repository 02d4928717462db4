/* Sets up what the workers share. */
#include "engine/facilities.h"

#include "language/support.h"

struct memo {
    const struct memo_kind *kind;
    const void *owner;
    pthread_mutex_t lock; /* held while the thing is made */
    void *thing;
    struct error error;
};

int facilities_init(struct facilities *facilities, const struct engine_options *options,
                    struct error *error)
{
    *facilities = (struct facilities){
        .quiet = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .dependencies_lock = PTHREAD_MUTEX_INITIALIZER,
        .cache = cache_new(options->use_cache, options->warn),
        .order_groundwork = options->order_groundwork,
    };
    if (languages_init(&facilities->languages, error) < 0)
        return -1;
    facilities->host = sandbox_host_new(options->best_tier, options->worst_tier, error);
    if (!facilities->host)
        return -1;
    return support_install(facilities->cache, &facilities->support, &facilities->support_key,
                           error);
}

void facilities_release(struct facilities *facilities)
{
    ARRAY_EACH (slot, &facilities->memos) {
        struct memo *memo = *slot;
        if (memo->kind->release)
            memo->kind->release(memo->thing);
        free(memo->thing);
        error_release(&memo->error);
        free(memo);
    }
    ARRAY_RELEASE(&facilities->memos);
    stamps_release(&facilities->dependencies);
    cached_folder_release(&facilities->support);
    cache_free(facilities->cache);
    sandbox_host_free(facilities->host);
    languages_release(&facilities->languages);
}

static struct memo *find_memo(struct facilities *facilities, const struct memo_kind *kind,
                              const void *owner)
{
    ARRAY_EACH (slot, &facilities->memos) {
        if ((*slot)->kind == kind && (*slot)->owner == owner)
            return *slot;
    }
    struct memo *memo = xmalloc(sizeof *memo);
    *memo = (struct memo){.kind = kind, .owner = owner, .lock = PTHREAD_MUTEX_INITIALIZER};
    ARRAY_PUSH(&facilities->memos, memo);
    return memo;
}

const void *facilities_memo(struct facilities *facilities, const struct memo_kind *kind,
                            const void *owner, void *context, struct error *error)
{
    pthread_mutex_lock(&facilities->lock);
    struct memo *memo = find_memo(facilities, kind, owner);
    pthread_mutex_unlock(&facilities->lock);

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

const struct digest *facilities_own_digest(struct facilities *facilities, struct error *error)
{
    static const struct memo_kind kind = {sizeof(struct digest), make_own_digest, NULL};
    return facilities_memo(facilities, &kind, NULL, facilities->cache, error);
}

static int make_toolchain(void *thing, void *context, struct error *error)
{
    return toolchain_init(thing, *(const struct language **)context, error);
}

static void release_toolchain(void *thing)
{
    toolchain_release(thing);
}

const struct toolchain *facilities_toolchain(struct facilities *facilities,
                                             const struct language *language, struct error *error)
{
    static const struct memo_kind kind = {sizeof(struct toolchain), make_toolchain,
                                          release_toolchain};
    return facilities_memo(facilities, &kind, language, &language, error);
}
