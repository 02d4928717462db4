/* Stored results, numbers and file digests. */
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "cache/database.h"
#include "cache/state.h"
#include "record/record.h"

/* Hashing a smaller file takes no longer than looking it up. */
#define LARGE_FILE_BYTES (64 * KIB)

/* A file can change again without its times changing, but only within one tick of its file system's
 * clock. The longest tick is FAT's two seconds. */
#define SETTLING_NS (2100 * NS_PER_MS)

static bool find_value(struct cache *cache, enum stored_kind kind, const struct digest *key,
                       struct buffer *value)
{
    if (!cache->root)
        return false;
    pthread_mutex_lock(&cache->database_mutex);
    bool found = database_find(cache_database(cache), kind, key, value);
    pthread_mutex_unlock(&cache->database_mutex);
    return found;
}

static void store_value(struct cache *cache, enum stored_kind kind, const struct digest *key,
                        const struct buffer *value)
{
    if (!cache->root)
        return;
    pthread_mutex_lock(&cache->database_mutex);
    database_store(cache_database(cache), kind, key, value);
    pthread_mutex_unlock(&cache->database_mutex);
    cache_note_growth(cache, (int64_t)(sizeof *key + value->length));
}

bool cache_find_case(struct cache *cache, const struct digest *key, struct case_result *found)
{
    AUTO(buffer) value = {0};
    if (!find_value(cache, STORED_CASE, key, &value) ||
        !record_case_decode(value.data, value.length, found))
        return false;
    found->cached = true;
    return true;
}

void cache_store_case(struct cache *cache, const struct digest *key,
                      const struct case_result *result)
{
    if (result->verdict == VERDICT_JE || result->borderline || result->wall_clock)
        return;
    AUTO(buffer) value = {0};
    record_case_encode(result, &value);
    store_value(cache, STORED_CASE, key, &value);
}

bool cache_find_checks(struct cache *cache, const struct digest *key, struct check_results *found)
{
    AUTO(buffer) value = {0};
    return find_value(cache, STORED_CHECKS, key, &value) &&
           record_checks_decode(value.data, value.length, found);
}

void cache_store_checks(struct cache *cache, const struct digest *key,
                        const struct check_results *results)
{
    AUTO(buffer) value = {0};
    record_checks_encode(results, &value);
    store_value(cache, STORED_CHECKS, key, &value);
}

bool cache_find_number(struct cache *cache, const struct digest *key, int64_t *found)
{
    AUTO(buffer) value = {0};
    return find_value(cache, STORED_NUMBER, key, &value) &&
           text_to_integer(buffer_text(&value), found);
}

void cache_store_number(struct cache *cache, const struct digest *key, int64_t number)
{
    AUTO(buffer) value = {0};
    buffer_printf(&value, "%" PRId64, number);
    store_value(cache, STORED_NUMBER, key, &value);
}

/* Opens the file, because NFS may answer a plain stat from what it saw a minute ago. */
static int read_status(const char *path, struct stat *status, struct error *error)
{
    AUTO_CLOSE int fd = file_open(path, error);
    if (fd < 0)
        return -1;
    return fstat(fd, status) < 0 ? error_errno(error, "%s", path) : 0;
}

/* Tools restore a file's mtime, but none can restore its ctime. */
static struct digest status_key(const struct stat *status)
{
    struct hasher *hasher = hasher_new();
    hasher_add_integer(hasher, (int64_t)status->st_dev);
    hasher_add_integer(hasher, (int64_t)status->st_ino);
    hasher_add_integer(hasher, status->st_size);
    hasher_add(hasher, &status->st_mtim, sizeof status->st_mtim);
    hasher_add(hasher, &status->st_ctim, sizeof status->st_ctim);
    return hasher_finish(hasher);
}

int cache_digest_file(struct cache *cache, const char *path, struct digest *digest,
                      struct error *error)
{
    int64_t settled_ns = clock_epoch_ns() - SETTLING_NS;
    struct stat status;
    if (read_status(path, &status, error) < 0)
        return -1;
    if (status.st_size < LARGE_FILE_BYTES || timespec_to_ns(status.st_ctim) > settled_ns)
        return digest_file(path, digest, error);

    struct digest key = status_key(&status);
    AUTO(buffer) remembered = {0};
    if (find_value(cache, STORED_FILE_DIGEST, &key, &remembered) &&
        remembered.length == sizeof *digest) {
        memcpy(digest, remembered.data, sizeof *digest);
        return 0;
    }
    if (digest_file(path, digest, error) < 0 || read_status(path, &status, error) < 0)
        return -1;
    struct digest key_afterwards = status_key(&status);
    if (text_equal(key.hex, key_afterwards.hex)) {
        AUTO(buffer) value = {0};
        buffer_append(&value, digest, sizeof *digest);
        store_value(cache, STORED_FILE_DIGEST, &key, &value);
    }
    return 0;
}
