/* Builds a problem's validators, and finds out which of its cases are the same. */
#include "engine/run/preparation.h"

#include <sys/stat.h>

#include "base/map.h"
#include "cache/stamp.h"

struct request {
    struct worker *worker;
    const struct problem *problem;
    bool by_content;
};

static int build_programs(struct preparation *preparation, const struct request *request,
                          struct error *error)
{
    const struct problem *problem = request->problem;
    const struct {
        const struct program *program;
        const struct build **build;
    } programs[] = {
        {&problem->output_validator, &preparation->output_validator},
        {&problem->interactor, &preparation->interactor},
        {&problem->static_validator, &preparation->static_validator},
        {&problem->grader, &preparation->grader},
    };
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        if (!program_present(programs[i].program))
            continue;
        *programs[i].build =
            build_shared(request->worker, problem, programs[i].program, ROLE_TOOL, error);
        if (!*programs[i].build)
            return -1;
    }
    return 0;
}

/* A file that cannot be read goes by its path. Its case will be a JE, which is never stored. */
static void add_file(struct hasher *hasher, const struct request *request, const char *path)
{
    struct cache *cache = request->worker->shared->cache;
    AUTO(error) ignored = {0};
    struct digest digest;
    struct stat status;
    if (path && request->by_content && cache_digest_file(cache, path, &digest, &ignored) == 0) {
        hasher_add_text(hasher, digest.hex);
    } else if (path && !request->by_content && stat(path, &status) == 0) {
        hasher_add_integer(hasher, (int64_t)status.st_dev);
        hasher_add_integer(hasher, status.st_size > 0 ? (int64_t)status.st_ino : 0);
    } else {
        hasher_add_text(hasher, path);
    }
}

static struct digest run_key(const struct request *request, const struct test_case *test)
{
    struct hasher *hasher = hasher_new();
    add_file(hasher, request, test->input_path);
    hasher_add_list(hasher, &test->args);
    hasher_add_integer(hasher, test->loose_text);
    hasher_add_integer(hasher, test->add_last_newline);
    hasher_add_integer(hasher, test->repeated);
    ARRAY_EACH (file, &test->files.files) {
        hasher_add_text(hasher, file->name);
        add_file(hasher, request, file->path);
    }
    return hasher_finish(hasher);
}

static struct digest case_key(const struct request *request, const struct test_case *test,
                              const struct digest *run)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, run->hex);
    add_file(hasher, request, test->answer_path);
    hasher_add_list(hasher, &test->validator_args);
    hasher_add_integer(hasher, test->is_static);
    return hasher_finish(hasher);
}

struct digest preparation_key(struct worker *worker, const struct test_case *test)
{
    const struct request request = {.worker = worker, .by_content = true};
    const struct digest run = run_key(&request, test);
    return case_key(&request, test, &run);
}

struct digest preparation_stamp(const struct test_case *test)
{
    struct hasher *hasher = hasher_new();
    stamp_hash_file(hasher, test->input_path);
    stamp_hash_file(hasher, test->answer_path);
    ARRAY_EACH (file, &test->files.files)
        stamp_hash_file(hasher, file->path);
    return hasher_finish(hasher);
}

/* The first index that KEY was seen with. */
static size_t first_with(struct map *seen, const struct digest *key, size_t index)
{
    if (!map_get(seen, key->hex, &index))
        map_put(seen, key->hex, index);
    return index;
}

static void identify_cases(struct case_identity *identities, const struct request *request)
{
    const struct problem *problem = request->problem;
    AUTO(map) twins = {0};
    AUTO(map) siblings = {0};
    for (size_t i = 0; i < problem->cases.count; i++) {
        const struct test_case *test = &problem->cases.items[i];
        identities[i].stamp = preparation_stamp(test);
        struct digest run = run_key(request, test);
        identities[i].key = case_key(request, test, &run);
        identities[i].first_twin = first_with(&twins, &identities[i].key, i);
        identities[identities[i].first_twin].last_twin = i;
        bool shares = test->repeated && program_present(&problem->output_validator);
        identities[i].first_sibling = shares ? first_with(&siblings, &run, i) : i;
    }
    for (size_t i = 0; i < problem->cases.count; i++)
        identities[i].last_twin = identities[identities[i].first_twin].last_twin;
}

static int make(void *thing, void *context, struct error *error)
{
    struct preparation *preparation = thing;
    const struct request *request = context;
    preparation->cases = xcalloc(request->problem->cases.count, sizeof *preparation->cases);
    identify_cases(preparation->cases, request);
    if (request->by_content) {
        preparation->judge = engine_shared_own_digest(request->worker->shared, error);
        if (!preparation->judge)
            return -1;
    }
    return build_programs(preparation, request, error);
}

static void release(void *thing)
{
    free(((struct preparation *)thing)->cases);
}

const struct preparation *preparation_get(struct worker *worker, const struct problem *problem,
                                          bool reuse_results, struct error *error)
{
    static const struct memo_kind kinds[] = {{sizeof(struct preparation), make, release},
                                             {sizeof(struct preparation), make, release}};
    struct request request = {worker, problem, reuse_results};
    return engine_shared_memo(worker->shared, &kinds[reuse_results], problem, &request, error);
}
