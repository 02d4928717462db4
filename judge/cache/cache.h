/* Stored builds and results. Deleting them loses nothing but time.
 *
 * Any number of threads and processes may share one cache. A part that is corrupt, read-only or
 * full is rebuilt or bypassed with a warning, and never changes a result. */
#pragma once

#include "base/error.h"
#include "codec/digest.h"
#include "model/result.h"

/* The bound on the size, which JUDGE_CACHE_MIB may set. */
enum {
    CACHE_DEFAULT_MIB = 2048,
    CACHE_MOST_MIB = 1 << 24,
};

/* It may be called from any thread that uses the cache, and must not use the cache itself. */
typedef void cache_warner(const char *message);

/* A cache that is not PERSISTENT starts empty, stores no results, and goes when it is freed. WARN
 * may be null. */
struct cache *cache_new(bool persistent, cache_warner *warn);

/* A cache that has grown past its bound evicts what was used longest ago. It looks each time that
 * it has stored a tenth of the bound, and once more here. */
void cache_free(struct cache *cache);

/* A stored folder. It does not change, and is not evicted until this is released. */
struct cached_folder {
    char *path; /* absolute and without links; null in a zeroed one, which may be released */
    int lock;
};

void cached_folder_release(struct cached_folder *folder);

bool cache_find_folder(struct cache *cache, const struct digest *key, struct cached_folder *found);

/* Writes the contents of a new, empty FOLDER. It may be called again if the cache is bypassed. */
typedef int cache_filler(int folder, void *context, struct error *error);

/* Stores a folder, which has mode 755 and from which programs can be run. If another process has
 * stored KEY meanwhile, that one is returned. */
MUST_CHECK int cache_store_folder(struct cache *cache, const struct digest *key, cache_filler *fill,
                                  void *context, struct cached_folder *stored, struct error *error);

/* Gives back the room of a folder that nobody will want again, unless it is held. */
void cache_discard_folder(struct cache *cache, const struct digest *key);

/* The four functions below are for a large folder that is slow to make and that a run can do
 * without, so that one process makes it for all. */

/* Whether to set about making KEY. Of all who ask, one is told yes, and then no other for a quarter
 * of an hour, so what cannot be made is seldom tried. It is no if the cache lacks the room. */
bool cache_volunteer(struct cache *cache, const struct digest *key);

/* Waits until nobody else is making KEY. Returns a descriptor, the claim, which keeps others
 * waiting until it is closed. A lack of room is an error. */
int cache_claim(struct cache *cache, const struct digest *key, struct error *error);

/* Like cache_store_folder, but on the disk itself or not at all. It fails if the cache has been
 * deleted since the claim, and does not bring it back. */
MUST_CHECK int cache_store_claimed(struct cache *cache, int claim, const struct digest *key,
                                   cache_filler *fill, void *context, struct error *error);

/* Ends the quarter of an hour, for one who holds the claim and knows that KEY is stored. */
void cache_settle_claim(struct cache *cache, const struct digest *key);

/* What is found has `cached` set. */
bool cache_find_case(struct cache *cache, const struct digest *key, struct case_result *found);

/* Leaves out a JE, a borderline result and a wall-clock kill, which may not happen again. */
void cache_store_case(struct cache *cache, const struct digest *key,
                      const struct case_result *result);

/* FOUND must be empty. Their points are not kept. */
bool cache_find_checks(struct cache *cache, const struct digest *key, struct check_results *found);
void cache_store_checks(struct cache *cache, const struct digest *key,
                        const struct check_results *results);

bool cache_find_number(struct cache *cache, const struct digest *key, int64_t *found);
void cache_store_number(struct cache *cache, const struct digest *key, int64_t number);

/* Like digest_file, but remembers the digests of large files by their status. */
MUST_CHECK int cache_digest_file(struct cache *cache, const char *path, struct digest *digest,
                                 struct error *error);

struct cache_usage {
    const char *path; /* borrowed from the cache */
    int64_t folders;
    int64_t folder_bytes;
    int64_t results;
    int64_t result_bytes; /* with the numbers and digests */
    int64_t bound_bytes;
};

/* These two fail if the cache has no lasting place. No other thread may be using CACHE. */
MUST_CHECK int cache_measure(struct cache *cache, struct cache_usage *usage, struct error *error);

/* Removes everything but the folders that are held. */
MUST_CHECK int cache_clear(struct cache *cache, struct error *error);
