/* Keys and marks for the statuses of mutants. */
#include "setter/mutate/mutant_status_cache.h"

#include "base/path.h"
#include "base/tree.h"
#include "engine/fingerprint.h"

enum {
    MARK_DIGITS = 15
};

static int64_t mark_of(struct digest digest)
{
    digest.hex[MARK_DIGITS] = '\0';
    return strtoll(digest.hex, NULL, 16) + 1;
}

static int mark_cases(struct mutant_status_cache *statuses, struct worker *worker,
                      const struct problem *problem, struct error *error)
{
    ARRAY_EACH (test, &problem->cases) {
        struct fingerprint print = fingerprint_begin(worker, problem, "case");
        print.stamps = &statuses->stamps;
        struct digest digest;
        fingerprint_case(&print, test, PARTS_OF_A_CASE);
        if (fingerprint_finish(&print, &digest, error) < 0)
            return -1;
        ARRAY_PUSH(&statuses->case_marks, mark_of(digest));
    }
    struct hasher *suite = hasher_new();
    ARRAY_EACH (mark, &statuses->case_marks)
        hasher_add_integer(suite, *mark);
    statuses->suite_mark = mark_of(hasher_finish(suite));
    return 0;
}

int mutant_status_cache_init(struct mutant_status_cache *statuses, struct worker *worker,
                             const struct problem *problem, const struct program *reference,
                             const struct limits *limits, struct error *error)
{
    *statuses = (struct mutant_status_cache){.cache = worker->shared->cache};
    struct fingerprint print = fingerprint_begin(worker, problem, "mutants");
    print.stamps = &statuses->stamps;
    fingerprint_judge(&print);
    fingerprint_program(&print, reference, ROLE_SUBMISSION);
    fingerprint_problem(&print, PARTS_OF_JUDGING);
    fingerprint_limits(print.hasher, limits);
    if (fingerprint_finish(&print, &statuses->setup, error) < 0)
        return -1;
    return mark_cases(statuses, worker, problem, error);
}

void mutant_status_cache_release(struct mutant_status_cache *statuses)
{
    ARRAY_RELEASE(&statuses->case_marks);
    stamps_release(&statuses->stamps);
}

int mutant_status_cache_mark_build(const struct build *build, int64_t *program, struct error *error)
{
    AUTO(strlist) names = {0};
    *program = 0;
    if (build->failure)
        return 0;
    if (tree_list(build->output_path, &names, error) < 0)
        return -1;
    struct hasher *hasher = hasher_new();
    int status = 0;
    for (size_t i = 0; i < names.count && status == 0; i++) {
        AUTO_FREE char *path = path_join(build->output_path, names.items[i]);
        struct digest digest = {0};
        status = digest_file(path, &digest, error);
        hasher_add_text(hasher, digest.hex);
    }
    if (names.count == 0) /* an interpreter runs the source itself */
        hasher_add_text(hasher, build->identity.hex);
    *program = mark_of(hasher_finish(hasher));
    return status;
}

static struct digest edit_key(const struct mutant_status_cache *statuses,
                              const struct mutant *mutant)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, statuses->setup.hex);
    hasher_add_text(hasher, mutant->file->name);
    hasher_add_integer(hasher, (int64_t)mutant->edit->offset);
    hasher_add_integer(hasher, (int64_t)mutant->edit->length);
    hasher_add_text(hasher, mutant->edit->replacement);
    return hasher_finish(hasher);
}

bool mutant_status_cache_find_program(const struct mutant_status_cache *statuses,
                                      const struct mutant *mutant, int64_t *program)
{
    const struct digest key = edit_key(statuses, mutant);
    return cache_find_number(statuses->cache, &key, program);
}

void mutant_status_cache_store_program(const struct mutant_status_cache *statuses,
                                       const struct mutant *mutant, int64_t program)
{
    const struct digest key = edit_key(statuses, mutant);
    cache_store_number(statuses->cache, &key, program);
}

static struct digest mutant_status_key(const struct mutant_status_cache *statuses, int64_t program,
                                       enum mutant_status status)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, statuses->setup.hex);
    hasher_add_integer(hasher, program);
    hasher_add_integer(hasher, status);
    return hasher_finish(hasher);
}

bool mutant_status_cache_has(const struct mutant_status_cache *statuses, int64_t program,
                             enum mutant_status status)
{
    const struct digest key = mutant_status_key(statuses, program, status);
    int64_t witness;
    if (!cache_find_number(statuses->cache, &key, &witness))
        return false;
    ARRAY_EACH (mark, &statuses->case_marks) {
        if (witness == *mark)
            return true;
    }
    return witness == statuses->suite_mark;
}

void mutant_status_cache_store(const struct mutant_status_cache *statuses, int64_t program,
                               enum mutant_status status, size_t killer)
{
    if (stamps_find_change(&statuses->stamps))
        return;
    const struct digest key = mutant_status_key(statuses, program, status);
    cache_store_number(statuses->cache, &key,
                       status == MUTANT_STATUS_SURVIVED ? statuses->suite_mark
                                                        : statuses->case_marks.items[killer]);
}
