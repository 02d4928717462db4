/* Keys and marks for the fates of mutants. */
#include "mutation/fate_cache.h"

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

static int mark_cases(struct fate_cache *fates, struct worker *worker,
                      const struct problem *problem, struct error *error)
{
    ARRAY_EACH (test, &problem->cases) {
        struct fingerprint print = fingerprint_begin(worker, problem, "case");
        print.stamps = &fates->stamps;
        struct digest digest;
        fingerprint_case(&print, test);
        if (fingerprint_finish(&print, &digest, error) < 0)
            return -1;
        ARRAY_PUSH(&fates->case_marks, mark_of(digest));
    }
    struct hasher *suite = hasher_new();
    ARRAY_EACH (mark, &fates->case_marks)
        hasher_add_integer(suite, *mark);
    fates->suite_mark = mark_of(hasher_finish(suite));
    return 0;
}

int fate_cache_init(struct fate_cache *fates, struct worker *worker, const struct problem *problem,
                    const struct program *reference, const struct limits *limits,
                    struct error *error)
{
    *fates = (struct fate_cache){.cache = worker->facilities->cache};
    struct fingerprint print = fingerprint_begin(worker, problem, "mutants");
    print.stamps = &fates->stamps;
    fingerprint_judge(&print);
    fingerprint_program(&print, reference, true);
    fingerprint_program(&print, &problem->static_validator, false);
    fingerprint_checking(&print);
    fingerprint_limits(print.hasher, limits);
    hasher_add_integer(print.hasher, problem->file_writing);
    hasher_add_integer(print.hasher, problem->lower_is_better);
    hasher_add_integer(print.hasher, problem->repeat.runs);
    ARRAY_EACH (exception, &problem->repeat.exceptions) {
        hasher_add_text(print.hasher, exception->language);
        hasher_add_integer(print.hasher, exception->runs);
    }
    if (fingerprint_finish(&print, &fates->setting, error) < 0)
        return -1;
    return mark_cases(fates, worker, problem, error);
}

void fate_cache_release(struct fate_cache *fates)
{
    ARRAY_RELEASE(&fates->case_marks);
    stamps_release(&fates->stamps);
}

int fate_cache_mark_build(const struct build *build, int64_t *program, struct error *error)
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

static struct digest edit_key(const struct fate_cache *fates, const struct mutant *mutant)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, fates->setting.hex);
    hasher_add_text(hasher, mutant->file->name);
    hasher_add_integer(hasher, (int64_t)mutant->edit->offset);
    hasher_add_integer(hasher, (int64_t)mutant->edit->length);
    hasher_add_text(hasher, mutant->edit->replacement);
    return hasher_finish(hasher);
}

bool fate_cache_find_program(const struct fate_cache *fates, const struct mutant *mutant,
                             int64_t *program)
{
    const struct digest key = edit_key(fates, mutant);
    return cache_find_number(fates->cache, &key, program);
}

void fate_cache_store_program(const struct fate_cache *fates, const struct mutant *mutant,
                              int64_t program)
{
    const struct digest key = edit_key(fates, mutant);
    cache_store_number(fates->cache, &key, program);
}

static struct digest fate_key(const struct fate_cache *fates, int64_t program, enum fate fate)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, fates->setting.hex);
    hasher_add_integer(hasher, program);
    hasher_add_integer(hasher, fate);
    return hasher_finish(hasher);
}

bool fate_cache_has_fate(const struct fate_cache *fates, int64_t program, enum fate fate)
{
    const struct digest key = fate_key(fates, program, fate);
    int64_t witness;
    if (!cache_find_number(fates->cache, &key, &witness))
        return false;
    ARRAY_EACH (mark, &fates->case_marks) {
        if (witness == *mark)
            return true;
    }
    return witness == fates->suite_mark;
}

void fate_cache_store_fate(const struct fate_cache *fates, int64_t program, enum fate fate,
                           size_t killer)
{
    if (stamps_find_change(&fates->stamps))
        return;
    const struct digest key = fate_key(fates, program, fate);
    cache_store_number(fates->cache, &key,
                       fate == FATE_SURVIVED ? fates->suite_mark : fates->case_marks.items[killer]);
}
