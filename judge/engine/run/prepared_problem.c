/* Builds a problem's validators, and finds out which of its cases are the same. */
#include "engine/run/prepared_problem.h"

#include "base/map.h"
#include "engine/fingerprint.h"
#include "engine/run/reference_outputs.h"

struct prepare_request {
    struct worker *worker;
    const struct problem *problem;
    bool by_content;
};

static int build_programs(struct prepared_problem *prepared, const struct prepare_request *request,
                          struct error *error)
{
    const struct problem *problem = request->problem;
    const struct {
        const struct program *program;
        const struct build **build;
    } programs[] = {
        {&problem->output_validator, &prepared->output_validator},
        {&problem->interactor, &prepared->interactor},
        {&problem->static_validator, &prepared->static_validator},
        {&problem->grader, &prepared->grader},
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

/* A file that cannot be read makes its case a JE, which is never stored. */
static struct digest digest_part(const struct prepare_request *request,
                                 const struct test_case *test, enum problem_part part,
                                 const char *prefix)
{
    struct fingerprint print = fingerprint_begin(request->worker, request->problem, prefix);
    print.by_inode = !request->by_content;
    fingerprint_case(&print, test, part);
    return fingerprint_finish_anyway(&print);
}

static struct digest run_key(const struct prepare_request *request, const struct test_case *test)
{
    return digest_part(request, test, PART_INPUT, "run");
}

static struct digest case_key(const struct prepare_request *request, const struct test_case *test,
                              const struct digest *run)
{
    return digest_part(request, test, PART_ANSWER, run->hex);
}

struct digest prepared_problem_case_key(struct worker *worker, const struct test_case *test)
{
    const struct prepare_request request = {.worker = worker, .by_content = true};
    const struct digest run = run_key(&request, test);
    return case_key(&request, test, &run);
}

struct digest prepared_problem_case_stamp(const struct test_case *test)
{
    struct hasher *hasher = hasher_new();
    stamp_hash_file(hasher, test->input_path);
    stamp_hash_file(hasher, test->answer_path);
    ARRAY_EACH (file, &test->files.files)
        stamp_hash_file(hasher, file->path);
    ARRAY_EACH (file, &test->output_files)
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

static void identify_cases(struct case_identity *identities, const struct prepare_request *request)
{
    const struct problem *problem = request->problem;
    AUTO(map) twins = {0};
    AUTO(map) siblings = {0};
    for (size_t i = 0; i < problem->cases.count; i++) {
        const struct test_case *test = &problem->cases.items[i];
        identities[i].stamp = prepared_problem_case_stamp(test);
        struct digest run = run_key(request, test);
        identities[i].key = case_key(request, test, &run);
        /* Cases that are alike may still be given different outputs. */
        identities[i].first_twin =
            problem->output_only ? i : first_with(&twins, &identities[i].key, i);
        identities[identities[i].first_twin].last_twin = i;
        bool shares = test->repeated && program_present(&problem->output_validator);
        identities[i].first_sibling = shares ? first_with(&siblings, &run, i) : i;
    }
    for (size_t i = 0; i < problem->cases.count; i++)
        identities[i].last_twin = identities[identities[i].first_twin].last_twin;
}

static int make(void *thing, void *context, struct error *error)
{
    struct prepared_problem *prepared = thing;
    const struct prepare_request *request = context;
    if (reference_outputs_make(request->worker, request->problem, error) < 0)
        return -1;
    prepared->cases = xcalloc(request->problem->cases.count, sizeof *prepared->cases);
    identify_cases(prepared->cases, request);
    if (build_programs(prepared, request, error) < 0)
        return -1;
    if (!request->by_content)
        return 0;
    struct fingerprint print = fingerprint_begin(request->worker, request->problem, "results");
    fingerprint_judge(&print);
    fingerprint_problem(&print, PARTS_OF_JUDGING);
    return fingerprint_finish(&print, &prepared->key, error);
}

static void release(void *thing)
{
    free(((struct prepared_problem *)thing)->cases);
}

const struct prepared_problem *prepared_problem_get(struct worker *worker,
                                                    const struct problem *problem,
                                                    bool reuse_results, struct error *error)
{
    static const struct memo_kind kind = {sizeof(struct prepared_problem), make, release};
    struct prepare_request request = {worker, problem, reuse_results};
    return memos_get(engine_shared_memos_of(worker->shared, problem), &kind,
                     reuse_results ? "by content" : "by inode", &request, error);
}
