/* Lets one process make a slow folder for all.
 *
 * claims/KEY is an empty file. It exists from the time that somebody volunteers until the folder is
 * stored, and its maker holds a lock on it. One that stays behind records a failure, and its age
 * says when to try again. */
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "cache/state.h"

#define CLAIMS_NAME "claims"
#define PAUSE_NS (NS_PER_SECOND * 15 * 60)

/* With less, such folders would push out the builds and each other, or fill the disk. */
enum {
    ROOM_MIB = 512
};

static int check_room(const struct cache *cache, struct error *error)
{
    struct statvfs disk;
    if (cache_check_root(cache, error) < 0)
        return -1;
    if (cache_bound_bytes(cache, true) < ROOM_MIB * MIB)
        return error_system(error, "JUDGE_CACHE_MIB is below %d", ROOM_MIB);
    if (statvfs(cache->root, &disk) < 0)
        return error_errno(error, "%s", cache->root);
    if (disk.f_flag & ST_NOEXEC)
        return error_system(error, "%s is mounted noexec", cache->root);
    if ((double)disk.f_bavail * (double)disk.f_frsize < ROOM_MIB * MIB)
        return error_system(error, "the disk that holds %s has less than %d MiB free", cache->root,
                            ROOM_MIB);
    return 0;
}

static char *claim_path(const struct cache *cache, const char *name)
{
    return xasprintf("%s/" CLAIMS_NAME "/%s", cache->root, name);
}

/* The root is not made again if it has been deleted. */
static int open_claim(const struct cache *cache, const char *name, int flags)
{
    AUTO_FREE char *path = claim_path(cache, name);
    AUTO_FREE char *folder = path_parent(path);
    if (flags & O_CREAT)
        mkdir(folder, 0700);
    return open(path, flags | O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
}

static bool is_removed(int claim)
{
    struct stat status;
    return fstat(claim, &status) < 0 || status.st_nlink == 0;
}

bool cache_volunteer(struct cache *cache, const struct digest *key)
{
    AUTO(error) ignored = {0};
    if (check_room(cache, &ignored) < 0)
        return false;
    AUTO_CLOSE int fresh = open_claim(cache, key->hex, O_CREAT | O_EXCL);
    if (fresh >= 0)
        return true;

    AUTO_CLOSE int old = open_claim(cache, key->hex, 0);
    struct stat status;
    return old >= 0 && flock(old, LOCK_EX | LOCK_NB) == 0 && fstat(old, &status) == 0 &&
           llabs(clock_epoch_ns() - timespec_to_ns(status.st_mtim)) > PAUSE_NS &&
           futimens(old, NULL) == 0;
}

int cache_claim(struct cache *cache, const struct digest *key, struct error *error)
{
    while (check_room(cache, error) == 0) {
        AUTO_CLOSE int claim = open_claim(cache, key->hex, O_CREAT);
        if (claim < 0 || TEMP_FAILURE_RETRY(flock(claim, LOCK_EX)) < 0)
            return error_errno(error, "cannot lock a file in %s/" CLAIMS_NAME, cache->root);
        if (!is_removed(claim)) /* by the one that we waited for */
            return fd_take(&claim);
    }
    return -1;
}

int cache_store_claimed(struct cache *cache, int claim, const struct digest *key,
                        cache_filler *fill, void *context, struct error *error)
{
    if (is_removed(claim))
        return error_system(error, "%s has been deleted", cache->root);
    AUTO(cached_folder) stored = {0};
    return cache_store_lasting(cache, key, fill, context, &stored, error);
}

void cache_settle_claim(struct cache *cache, const struct digest *key)
{
    AUTO_FREE char *path = claim_path(cache, key->hex);
    unlink(path);
}

void cache_clear_claims(const struct cache *cache)
{
    AUTO_FREE char *folder = path_join(cache->root, CLAIMS_NAME);
    AUTO(strlist) names = {0};
    AUTO(error) ignored = {0};
    if (tree_list(folder, &names, &ignored) < 0)
        return;
    ARRAY_EACH (name, &names) {
        AUTO_FREE char *path = claim_path(cache, *name);
        AUTO_CLOSE int claim = open_claim(cache, *name, 0);
        if (claim < 0 || flock(claim, LOCK_EX | LOCK_NB) == 0)
            unlink(path);
    }
}
