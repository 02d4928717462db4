/* The ledger is left too high, which at worst brings the next recount forward. */
#include "cache/discard.h"

#include "cache/shelf.h"
#include "cache/state.h"

/* What cannot be removed now is evicted in its turn. */
static bool try_under(const char *root, const struct digest *key)
{
    AUTO(error) ignored = {0};
    return root && shelf_evict(root, key->hex, &ignored) == 0;
}

void cache_discard_folder(struct cache *cache, const struct digest *key)
{
    pthread_mutex_lock(&cache->folders_mutex);
    const char *workspace = cache->workspace.path;
    pthread_mutex_unlock(&cache->folders_mutex);
    try_under(workspace, key);
    try_under(cache->root, key);
}
