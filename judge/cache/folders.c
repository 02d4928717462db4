/* Stored folders: in the lasting cache while it works, and otherwise in a workspace. */
#include <errno.h>
#include <fcntl.h>
#include <sys/statvfs.h>

#include "base/file.h"
#include "base/tree.h"
#include "cache/folder_store.h"
#include "cache/state.h"

struct folder_request {
    const struct digest *key;
    cache_filler *fill;
    void *context;
    int64_t bytes;
    bool filler_at_fault; /* it failed, and would fail anywhere */
};

static int check_runs_programs(const char *root, struct error *error)
{
    struct statvfs status;
    if (statvfs(root, &status) == 0 && (status.f_flag & ST_NOEXEC))
        return error_system(error, "programs cannot be run from %s, which is mounted noexec", root);
    return 0;
}

static bool is_storage_fault(const struct error *error)
{
    return error->code == ENOSPC || error->code == EDQUOT || error->code == EROFS ||
           error->code == EIO || error->code == ESTALE;
}

static int fill_and_seal(struct folder_request *request, const struct cached_folder *staged,
                         struct error *error)
{
    AUTO_CLOSE int folder = tree_open_at(AT_FDCWD, staged->path, error);
    if (folder < 0)
        return -1;
    if (request->fill(folder, request->context, error) < 0) {
        request->filler_at_fault = !is_storage_fault(error);
        return -1;
    }
    return folder_store_seal(staged, &request->bytes, error);
}

static int store_under(const char *root, struct folder_request *request,
                       struct cached_folder *stored, struct error *error)
{
    struct cached_folder folder;
    if (check_runs_programs(root, error) < 0 || folder_store_stage(root, &folder, error) < 0)
        return -1;
    if (fill_and_seal(request, &folder, error) < 0) {
        folder_store_abandon(&folder);
        return -1;
    }
    folder_store_publish(root, request->key, &folder);
    *stored = folder;
    return 0;
}

static bool is_bypassed(struct cache *cache)
{
    pthread_mutex_lock(&cache->folders_mutex);
    bool bypassed = cache->bypassed;
    pthread_mutex_unlock(&cache->folders_mutex);
    return bypassed;
}

static void bypass(struct cache *cache, const struct error *cause)
{
    pthread_mutex_lock(&cache->folders_mutex);
    if (!cache->bypassed)
        cache_warn(cache, "builds are not being stored in %s: %s", cache->root, cause->message);
    cache->bypassed = true;
    pthread_mutex_unlock(&cache->folders_mutex);
}

/* The workspace's path, which lasts as long as the cache, or null with ERROR set. */
static const char *make_workspace(struct cache *cache, struct error *error)
{
    pthread_mutex_lock(&cache->folders_mutex);
    bool made = cache->workspace.path != NULL;
    if (!made) {
        workspace_sweep(NULL);
        made = workspace_init(&cache->workspace, NULL, error) == 0;
    }
    pthread_mutex_unlock(&cache->folders_mutex);
    return made ? cache->workspace.path : NULL;
}

static const char *workspace_if_made(struct cache *cache)
{
    pthread_mutex_lock(&cache->folders_mutex);
    const char *path = cache->workspace.path;
    pthread_mutex_unlock(&cache->folders_mutex);
    return path;
}

static bool find_under(struct cache *cache, const char *root, const struct digest *key,
                       struct cached_folder *found)
{
    AUTO(error) ignored = {0};
    if (!root || check_runs_programs(root, &ignored) < 0)
        return false;
    enum folder_store_finding finding = folder_store_find(root, key, found);
    if (finding == FOLDER_STORE_DAMAGED)
        cache_warn(cache, "a stored build in %s was damaged; building it again", root);
    return finding == FOLDER_STORE_FOUND;
}

bool cache_find_folder(struct cache *cache, const struct digest *key, struct cached_folder *found)
{
    return find_under(cache, workspace_if_made(cache), key, found) ||
           find_under(cache, cache->root, key, found);
}

/* The ledger is left too high, which at worst brings the next recount forward. */
void cache_discard_folder(struct cache *cache, const struct digest *key)
{
    const char *workspace = workspace_if_made(cache);
    if (workspace)
        folder_store_try_to_evict(workspace, key->hex);
    if (cache->root)
        folder_store_try_to_evict(cache->root, key->hex);
}

static int store_in_root(struct cache *cache, struct folder_request *request,
                         struct cached_folder *stored, struct error *error)
{
    if (store_under(cache->root, request, stored, error) < 0)
        return -1;
    pthread_mutex_lock(&cache->folders_mutex);
    cache_account(cache, request->bytes);
    pthread_mutex_unlock(&cache->folders_mutex);
    cache_note_growth(cache, request->bytes);
    return 0;
}

int cache_store_lasting(struct cache *cache, const struct digest *key, cache_filler *fill,
                        void *context, struct cached_folder *stored, struct error *error)
{
    struct folder_request request = {.key = key, .fill = fill, .context = context};
    return store_in_root(cache, &request, stored, error);
}

int cache_store_folder(struct cache *cache, const struct digest *key, cache_filler *fill,
                       void *context, struct cached_folder *stored, struct error *error)
{
    struct folder_request request = {.key = key, .fill = fill, .context = context};
    if (!is_bypassed(cache)) {
        AUTO(error) fault = {0};
        if (store_in_root(cache, &request, stored, &fault) == 0)
            return 0;
        if (request.filler_at_fault)
            return error_copy(error, &fault);
        bypass(cache, &fault);
    }
    const char *workspace = make_workspace(cache, error);
    return workspace ? store_under(workspace, &request, stored, error) : -1;
}
