/* Measuring the cache, keeping it within its bound, and clearing it.
 *
 * Listing every folder after every build would slow the edit loop as the cache fills. So a ledger
 * file keeps a running total, and only a total past the bound leads to a listing, which then also
 * corrects the total. */
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "cache/database.h"
#include "cache/folder_store.h"
#include "cache/state.h"

#define LEDGER_NAME "ledger"

/* A tiny bound must not make every stored result cost a commit and a listing. */
#define LEAST_TRIMMED_BYTES MIB

/* A folder, or a generation of the database's values. */
struct eviction_candidate {
    int64_t used_ns;
    int64_t bytes;
    const char *folder; /* null for a generation */
};

int64_t cache_bound_bytes(const struct cache *cache, bool quiet)
{
    const char *setting = getenv("JUDGE_CACHE_MIB");
    int64_t mib;
    if (!setting || !*setting)
        return CACHE_DEFAULT_MIB * MIB;
    if (text_to_integer(setting, &mib) && mib >= 0 && mib <= CACHE_MOST_MIB)
        return mib * MIB;
    if (!quiet)
        cache_warn(cache, "JUDGE_CACHE_MIB takes a whole number from 0 to %d, not \"%s\"; using %d",
                   CACHE_MOST_MIB, setting, CACHE_DEFAULT_MIB);
    return CACHE_DEFAULT_MIB * MIB;
}

static int64_t database_bytes(const struct cache *cache)
{
    AUTO_FREE char *path = path_join(cache->root, DATABASE_NAME);
    int64_t bytes = file_size(path);
    return bytes < 0 ? 0 : bytes;
}

static int64_t listed_bytes(const struct folder_store_listing *listing)
{
    int64_t bytes = 0;
    ARRAY_EACH (entry, listing)
        bytes += entry->bytes;
    return bytes;
}

static int compare_by_use(const void *left, const void *right)
{
    const struct eviction_candidate *a = left;
    const struct eviction_candidate *b = right;
    return (a->used_ns > b->used_ns) - (a->used_ns < b->used_ns);
}

/* Frees about EXCESS bytes, oldest first. Returns how many of them were in folders. */
static int64_t evict(struct cache *cache, const struct folder_store_listing *listing,
                     int64_t excess)
{
    struct generations generations = {0};
    if (database_bytes(cache) > 0)
        database_list_generations(cache_database(cache), &generations);
    ARRAY(struct eviction_candidate) candidates = {0};
    ARRAY_EACH (entry, listing)
        ARRAY_PUSH(&candidates, {entry->used_ns, entry->bytes, entry->name});
    ARRAY_EACH (generation, &generations)
        ARRAY_PUSH(&candidates, {generation->used_ns, generation->bytes, NULL});
    ARRAY_SORT(&candidates, compare_by_use);

    int64_t folder_bytes = 0;
    const struct eviction_candidate *last_generation = NULL;
    ARRAY_EACH (candidate, &candidates) {
        if (excess <= 0)
            break;
        if (!candidate->folder)
            last_generation = candidate;
        else if (folder_store_try_to_evict(cache->root, candidate->folder))
            folder_bytes += candidate->bytes;
        else
            continue;
        excess -= candidate->bytes;
    }
    if (last_generation)
        database_evict(cache->database, last_generation->used_ns);
    ARRAY_RELEASE(&candidates);
    ARRAY_RELEASE(&generations);
    return folder_bytes;
}

/* Returns what the folders take afterwards. */
static int64_t recount_and_evict(struct cache *cache, int64_t bound)
{
    AUTO(folder_store_listing) listing = {0};
    folder_store_list(cache->root, &listing);
    int64_t folder_bytes = listed_bytes(&listing);
    int64_t total = folder_bytes + database_bytes(cache);
    /* Stopping at the bound itself would bring the next build straight back here. */
    int64_t goal = bound - bound / 10;
    return total > bound ? folder_bytes - evict(cache, &listing, total - goal) : folder_bytes;
}

/* Without a ledger, the next run that stores something counts afresh. */
static void discard_ledger(const struct cache *cache)
{
    AUTO_FREE char *path = path_join(cache->root, LEDGER_NAME);
    unlink(path);
}

/* Returns the locked ledger, or -1. It does not wait, since the holder may be a stopped process. */
static int lock_ledger(const struct cache *cache)
{
    AUTO_FREE char *path = path_join(cache->root, LEDGER_NAME);
    AUTO_CLOSE int ledger = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    return ledger >= 0 && flock(ledger, LOCK_EX | LOCK_NB) == 0 ? fd_take(&ledger) : -1;
}

static bool read_ledger(int ledger, int64_t *total)
{
    return pread(ledger, total, sizeof *total, 0) == sizeof *total && *total >= 0 &&
           *total <= CACHE_MOST_MIB * MIB;
}

static bool write_ledger(int ledger, int64_t total)
{
    return pwrite(ledger, &total, sizeof total, 0) == sizeof total;
}

void cache_account(const struct cache *cache, int64_t bytes)
{
    AUTO_CLOSE int ledger = lock_ledger(cache);
    int64_t total;
    if (ledger < 0 || !read_ledger(ledger, &total) || !write_ledger(ledger, total + bytes))
        discard_ledger(cache);
}

static void evict_past_bound(struct cache *cache, int64_t bound)
{
    AUTO_CLOSE int ledger = lock_ledger(cache);
    int64_t total;
    if (ledger < 0 || (read_ledger(ledger, &total) && total + database_bytes(cache) <= bound))
        return;
    if (!write_ledger(ledger, recount_and_evict(cache, bound)))
        discard_ledger(cache);
}

void cache_trim(struct cache *cache, int64_t bound_bytes)
{
    folder_store_sweep(cache->root);
    pthread_mutex_lock(&cache->database_mutex);
    if (cache->database)
        database_commit(cache->database);
    evict_past_bound(cache, bound_bytes);
    pthread_mutex_unlock(&cache->database_mutex);
}

void cache_note_growth(struct cache *cache, int64_t bytes)
{
    int64_t bound = cache_bound_bytes(cache, true);
    cache->has_grown = true;
    if (atomic_fetch_add(&cache->untrimmed_bytes, bytes) + bytes <
        MAX(bound / 10, LEAST_TRIMMED_BYTES))
        return;
    cache->untrimmed_bytes = 0;
    cache_trim(cache, bound);
}

int cache_measure(struct cache *cache, struct cache_usage *usage, struct error *error)
{
    if (cache_check_root(cache, error) < 0)
        return -1;
    AUTO(folder_store_listing) listing = {0};
    folder_store_list(cache->root, &listing);
    *usage = (struct cache_usage){
        .path = cache->root,
        .folders = (int64_t)listing.count,
        .folder_bytes = listed_bytes(&listing),
        .bound_bytes = cache_bound_bytes(cache, false),
    };
    if (database_bytes(cache) > 0) {
        database_commit(cache_database(cache));
        usage->results = database_count(cache->database, STORED_CASE);
        usage->result_bytes = database_bytes(cache);
    }
    return 0;
}

int cache_clear(struct cache *cache, struct error *error)
{
    if (cache_check_root(cache, error) < 0)
        return -1;
    AUTO(folder_store_listing) listing = {0};
    folder_store_list(cache->root, &listing);
    ARRAY_EACH (entry, &listing) {
        AUTO(error) fault = {0};
        if (folder_store_evict(cache->root, entry->name, &fault) < 0 && fault.code != EWOULDBLOCK)
            return error_copy(error, &fault);
    }
    folder_store_sweep(cache->root);
    cache_clear_claims(cache);
    discard_ledger(cache);

    if (database_bytes(cache) == 0)
        return 0;
    database_commit(cache_database(cache));
    if (!database_evict(cache->database, INT64_MAX))
        return error_system(error, "cannot clear the results in %s", cache->root);
    return 0;
}
