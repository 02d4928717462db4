/* Hashes a problem and a class. */
#include "classroom/shard/shard_terms.h"

#include "classroom/import/platform.h"
#include "engine/fingerprint.h"

int shard_terms_digest_problem(const struct problem *problem, struct cache *cache,
                               struct digest *digest, struct error *error)
{
    struct fingerprint print = fingerprint_begin_portable(cache, problem);
    fingerprint_problem(&print, PARTS_OF_A_SHARD);
    return fingerprint_finish(&print, digest, error);
}

static void add_attempt(struct fingerprint *print, const struct attempt *attempt)
{
    fingerprint_number(print, (double)attempt->time_s);
    fingerprint_number(print, attempt->zoned);
    fingerprint_number(print, attempt->late);
    fingerprint_number(print, (double)attempt->files.count);
    ARRAY_EACH (file, &attempt->files) {
        hasher_add_text(print->hasher, file->name);
        fingerprint_file(print, file->path);
    }
}

/* A file that cannot be read is its student's trouble, and counts as having no contents. */
struct digest shard_terms_digest_class(const struct download *download, struct cache *cache)
{
    struct fingerprint print = fingerprint_begin_portable(cache, NULL);
    hasher_add_text(print.hasher, download->platform->title);
    ARRAY_EACH (student, &download->students) {
        const char *const texts[] = {student->name,  student->id,        student->platform_id,
                                     student->login, student->school_id, student->email};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            hasher_add_text(print.hasher, texts[i]);
        hasher_add_list(print.hasher, &student->partners);
        ARRAY_EACH (attempt, &student->attempts)
            add_attempt(&print, attempt);
    }
    return fingerprint_finish_anyway(&print);
}
