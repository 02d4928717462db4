/* Finding the cache's place, and opening and closing it. */
#include "cache/cache.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/tree.h"
#include "cache/database.h"
#include "cache/state.h"

void cache_warn(const struct cache *cache, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *message = xvasprintf(format, arguments);
    va_end(arguments);
    if (cache->warn)
        cache->warn(message);
}

/* Programs are run from the cache, and it holds students' work and the answers to secret cases, so
 * it must be ours alone. */
static int claim_root(const char *root, struct error *error)
{
    struct stat status;
    if (stat(root, &status) < 0)
        return error_errno(error, "%s", root);
    if (!S_ISDIR(status.st_mode))
        return error_system(error, "%s is not a folder", root);
    if (status.st_uid != geteuid())
        return error_system(error, "%s belongs to another user", root);
    if (status.st_mode & (S_IRWXG | S_IRWXO))
        chmod(root, status.st_mode & S_IRWXU); /* some file systems have no modes */
    return 0;
}

static char *find_root(struct error *error)
{
    AUTO_FREE char *place = path_user_folder("XDG_CACHE_HOME", ".cache");
    if (!place) {
        error_set(error, ERROR_SYSTEM, "neither XDG_CACHE_HOME nor HOME names a folder");
        return NULL;
    }
    if (tree_make_folders_at(AT_FDCWD, place, 0700, error) < 0 || claim_root(place, error) < 0)
        return NULL;
    return path_resolve(place, error);
}

struct cache *cache_new(bool persistent, cache_warner *warn)
{
    struct cache *cache = xmalloc(sizeof *cache);
    *cache = (struct cache){
        .warn = warn,
        .folders_mutex = PTHREAD_MUTEX_INITIALIZER,
        .database_mutex = PTHREAD_MUTEX_INITIALIZER,
    };
    if (persistent) {
        AUTO(error) error = {0};
        cache->root = find_root(&error);
        if (!cache->root)
            cache_warn(cache, "the cache is not in use: %s", error.message);
    }
    cache->bypassed = !cache->root;
    return cache;
}

int cache_check_root(const struct cache *cache, struct error *error)
{
    return cache->root ? 0 : error_system(error, "there is no cache; set XDG_CACHE_HOME");
}

struct database *cache_database(struct cache *cache)
{
    if (!cache->database) {
        AUTO_FREE char *path = path_join(cache->root, DATABASE_NAME);
        /* A cache that takes no folders has been warned of already. */
        pthread_mutex_lock(&cache->folders_mutex);
        cache_warner *warn = cache->bypassed ? NULL : cache->warn;
        pthread_mutex_unlock(&cache->folders_mutex);
        cache->database = database_new(path, warn);
    }
    return cache->database;
}

void cache_free(struct cache *cache)
{
    if (!cache)
        return;
    if (cache->has_grown)
        cache_trim(cache, cache_bound_bytes(cache, false));
    database_free(cache->database);
    workspace_release(&cache->workspace);
    pthread_mutex_destroy(&cache->folders_mutex);
    pthread_mutex_destroy(&cache->database_mutex);
    free(cache->root);
    free(cache);
}
