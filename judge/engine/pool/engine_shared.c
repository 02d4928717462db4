/* Sets up what the workers share, and ties what they make for a problem to its life. */
#include "engine/pool/engine_shared.h"

#include <assert.h>

#include "language/support.h"

struct problem_memos {
    struct problem_attachment attachment;
    struct problem *problem;
    struct engine_shared *shared;
    struct memos memos;
};

int engine_shared_init(struct engine_shared *shared, const struct engine_options *options,
                       struct error *error)
{
    *shared = (struct engine_shared){
        .quiet = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP,
        .own_memos = NO_MEMOS,
        .host_memos = NO_MEMOS,
        .problems_lock = PTHREAD_MUTEX_INITIALIZER,
        .dependencies_lock = PTHREAD_MUTEX_INITIALIZER,
        .cache = cache_new(options->use_cache, options->warn),
        .order_precompiled = options->order_precompiled,
        .plain_starts = options->plain_starts,
    };
    if (languages_init(&shared->languages, error) < 0)
        return -1;
    shared->host = sandbox_host_new(options->best_tier, options->worst_tier, error);
    if (!shared->host)
        return -1;
    return support_install(shared->cache, &shared->support, &shared->support_key, error);
}

static void detach(struct problem_memos *kept)
{
    kept->problem->attachment = NULL;
    memos_release(&kept->memos);
    free(kept);
}

void engine_shared_release(struct engine_shared *shared)
{
    ARRAY_EACH (kept, &shared->problems)
        detach(*kept);
    ARRAY_RELEASE(&shared->problems);
    memos_release(&shared->host_memos);
    memos_release(&shared->own_memos);
    stamps_release(&shared->dependencies);
    cached_folder_release(&shared->support);
    cache_free(shared->cache);
    sandbox_host_free(shared->host);
    languages_release(&shared->languages);
}

/* The builds of other problems point to their toolchains, so those can only be left to expire. */
static void forget_host(struct engine_shared *shared)
{
    if (shared->problems.count == 0)
        memos_release(&shared->host_memos);
    else
        memos_expire(&shared->host_memos);
    pthread_mutex_lock(&shared->dependencies_lock);
    stamps_release(&shared->dependencies);
    pthread_mutex_unlock(&shared->dependencies_lock);
}

static void on_problem_release(struct problem_attachment *attachment)
{
    struct problem_memos *kept = (struct problem_memos *)attachment;
    struct engine_shared *shared = kept->shared;
    pthread_mutex_lock(&shared->problems_lock);
    struct problem_memos **slot = shared->problems.items;
    while (*slot != kept)
        slot++;
    *slot = shared->problems.items[--shared->problems.count];
    detach(kept);
    forget_host(shared);
    pthread_mutex_unlock(&shared->problems_lock);
}

struct memos *engine_shared_memos_of(struct engine_shared *shared, const struct problem *problem)
{
    pthread_mutex_lock(&shared->problems_lock);
    struct problem_memos *kept = (struct problem_memos *)problem->attachment;
    if (!kept) {
        kept = xmalloc(sizeof *kept);
        *kept = (struct problem_memos){
            {on_problem_release}, (struct problem *)problem, shared, NO_MEMOS};
        kept->problem->attachment = &kept->attachment;
        ARRAY_PUSH(&shared->problems, kept);
    }
    pthread_mutex_unlock(&shared->problems_lock);
    assert(kept->shared == shared);
    return &kept->memos;
}

static int make_own_digest(void *thing, void *cache, struct error *error)
{
    return cache_digest_file(cache, "/proc/self/exe", thing, error);
}

const struct digest *engine_shared_own_digest(struct engine_shared *shared, struct error *error)
{
    static const struct memo_kind kind = {sizeof(struct digest), make_own_digest, NULL};
    return memos_get(&shared->own_memos, &kind, "digest", shared->cache, error);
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

    /* A toolchain points to its language, and a narrowed language has the same name. */
    AUTO_FREE char *key = xasprintf("%s %zu", language->name, language->extensions.count);
    return memos_get(&shared->host_memos, &kind, key, &language, error);
}
