/* The pool, with the real sandbox and the real compiler. */
#include "base/tree.h"
#include "engine/engine.h"
#include "package/package.h"
#include "package/sources.h"
#include "tests/harness.h"

#define READ "#include <stdio.h>\nint main(void) { int n = 0; scanf(\"%d\", &n); "

enum {
    CASES = 12,
    COPIES = 3
};

static const struct {
    const char *name;
    const char *source;
    enum verdict verdict;
    size_t cases;
} submissions[] = {
    {"right.c", READ "printf(\"%d\", 2 * n); }", VERDICT_AC, CASES},
    {"wrong.c", READ "printf(\"%d\", n == 5 ? 0 : 2 * n); }", VERDICT_WA, 5},
    {"crash.c", READ "printf(\"%d\", 2 * n); return n > 8; }", VERDICT_RTE, 9},
    {"broken.c", READ, VERDICT_CE, 0},
    {"unknown.xyz", "text", VERDICT_NONE, 0},
};

struct bench {
    struct package package;
    struct program programs[COUNT_OF(submissions)];
    struct job jobs[COPIES * COUNT_OF(submissions)];
    struct engine *engine;
};

static void bench_init(struct bench *bench, int workers)
{
    for (int n = 1; n <= CASES; n++) {
        AUTO(strlist) texts = {0};
        strlist_addf(&texts, "t/%d.in", n);
        strlist_addf(&texts, "%d\n", n);
        strlist_addf(&texts, "t/%d.ans", n);
        strlist_addf(&texts, "%d\n", 2 * n);
        harness_write(texts.items[0], texts.items[1]);
        harness_write(texts.items[2], texts.items[3]);
    }
    ASSERT_OK(package_load(&bench->package, "t", &error));
    for (size_t i = 0; i < COUNT_OF(submissions); i++) {
        AUTO(strlist) paths = {0};
        strlist_add(&paths, submissions[i].name);
        harness_write(submissions[i].name, submissions[i].source);
        ASSERT_OK(sources_gather_submission(&bench->programs[i], &paths, &error));
    }
    const struct engine_options options = {.workers = workers, .worst_tier = TIER_LIMITS};
    ASSERT_OK((bench->engine = engine_new(&options, &error)) ? 0 : -1);
    for (size_t i = 0; i < COUNT_OF(bench->jobs); i++) {
        bench->jobs[i] = (struct job){
            .problem = bench->package.problem,
            .submission = &bench->programs[i % COUNT_OF(submissions)],
            .limits = bench->package.problem->limits,
            .diagnose = true,
        };
        engine_submit(bench->engine, &bench->jobs[i]);
    }
}

static void bench_release(struct bench *bench)
{
    engine_free(bench->engine);
    for (size_t i = 0; i < COUNT_OF(bench->jobs); i++)
        job_release(&bench->jobs[i]);
    for (size_t i = 0; i < COUNT_OF(submissions); i++)
        program_release(&bench->programs[i]);
    package_release(&bench->package);
}

static size_t count_descriptors(void)
{
    AUTO(strlist) names = {0};
    ASSERT_OK(tree_list("/proc/self/fd", &names, &error));
    return names.count;
}

static const int worker_counts[] = {1, 5};

START_TEST(gives_the_same_results_with_any_number_of_workers)
{
    size_t descriptors = count_descriptors();
    struct bench bench = {0};
    bench_init(&bench, worker_counts[_i]);
    engine_finish(bench.engine);
    for (const struct job *job = bench.jobs; job < bench.jobs + COUNT_OF(bench.jobs); job++) {
        size_t row = (size_t)(job->submission - bench.programs);
        ck_assert_str_eq(verdict_code(job->result.verdict), verdict_code(submissions[row].verdict));
        ck_assert_uint_eq(job->result.cases.count, submissions[row].cases);
        ck_assert_int_eq(job->error.kind == ERROR_INPUT, submissions[row].verdict == VERDICT_NONE);
    }
    ck_assert_uint_eq(engine_job_counts(bench.engine).returned, COUNT_OF(bench.jobs));
    bench_release(&bench);
    ck_assert_uint_eq(count_descriptors(), descriptors);
}
END_TEST

START_TEST(abandons_jobs_without_a_leak)
{
    size_t descriptors = count_descriptors();
    struct bench bench = {0};
    bench_init(&bench, 3);
    ck_assert(engine_step(bench.engine));
    bench_release(&bench);
    ck_assert_uint_eq(count_descriptors(), descriptors);
}
END_TEST

SUITE("engine/engine")
{
    ADD_TABLE_TEST(gives_the_same_results_with_any_number_of_workers, worker_counts);
    ADD_TEST(abandons_jobs_without_a_leak);
}
