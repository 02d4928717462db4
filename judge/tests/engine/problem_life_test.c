/* One engine, and problems that come, change and go. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/path.h"
#include "engine/engine.h"
#include "package/package.h"
#include "package/sources.h"
#include "tests/harness.h"

#define PRINTS_TWO "#include <stdio.h>\nint main(void) { puts(\"2\"); }"
#define ACCEPTS "int main(void) { return 42; }"
#define REJECTS "int main(void) { return 43; }"

/* A package with one case, whose output validator has this SOURCE. */
static void write_package(const char *folder, const char *source)
{
    static const char *const files[][2] = {
        {"problem.yaml", "name: P\nvalidation: custom\n"},
        {"data/secret/1.in", "1\n"},
        {"data/secret/1.ans", "2\n"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        AUTO_FREE char *path = path_join(folder, files[i][0]);
        harness_write(path, files[i][1]);
    }
    AUTO_FREE char *path = path_join(folder, "output_validators/check.c");
    harness_write(path, source);
}

static struct engine *start_engine(void)
{
    AUTO_FREE char *cache = path_resolve(".", &(struct error){0});
    setenv("XDG_CACHE_HOME", cache, 1);
    const struct engine_options options = {
        .workers = 1, .worst_tier = TIER_LIMITS, .use_cache = true};
    struct engine *engine;
    ASSERT_OK((engine = engine_new(&options, &error)) ? 0 : -1);
    return engine;
}

static void gather(struct program *program, const char *source)
{
    AUTO(strlist) paths = {0};
    strlist_add(&paths, "two.c");
    harness_write("two.c", source);
    ASSERT_OK(sources_gather_submission(program, &paths, &error));
}

static struct job job_for(const struct package *package, const struct program *submission)
{
    struct job job = {
        .problem = package->problem, .submission = submission, .limits = package->problem->limits};
    job.limits.cpu_ns = 10 * NS_PER_SECOND;
    return job;
}

static const char *judge(struct engine *engine, const struct package *package,
                         const struct program *submission, bool reuse_results)
{
    AUTO(job) job = job_for(package, submission);
    job.reuse_results = reuse_results;
    ASSERT_OK(engine_run(engine, &job, &error));
    return verdict_code(job.result.verdict);
}

static const bool reuses[] = {false, true};

START_TEST(judges_a_changed_problem_in_the_same_storage)
{
    struct engine *engine = start_engine();
    AUTO(program) submission = {0};
    gather(&submission, PRINTS_TWO);
    struct package package;
    for (int round = 0; round < 3; round++) {
        write_package("p", round == 1 ? REJECTS : ACCEPTS);
        ASSERT_OK(package_load(&package, "p", &error));
        ck_assert_str_eq(judge(engine, &package, &submission, reuses[_i]),
                         round == 1 ? "WA" : "AC");
        package_release(&package);
    }
    engine_free(engine);
}
END_TEST

START_TEST(judges_changed_cases_in_the_same_storage)
{
    struct engine *engine = start_engine();
    AUTO(program) submission = {0};
    gather(&submission, PRINTS_TWO);
    harness_write("t/1.in", "1\n");
    harness_write("t/2.in", "1\n");
    harness_write("t/1.ans", "2\n");
    struct package package;
    for (int round = 0; round < 2; round++) {
        harness_write("t/2.ans", round == 0 ? "2\n" : "3\n");
        ASSERT_OK(package_load(&package, "t", &error));
        ck_assert_str_eq(judge(engine, &package, &submission, reuses[_i]),
                         round == 0 ? "AC" : "WA");
        package_release(&package);
    }
    engine_free(engine);
}
END_TEST

/* The header is outside the submission, so only its stamp tells that the build is stale. */
START_TEST(sees_a_changed_header_once_a_problem_is_loaded_again)
{
    harness_write("include/answer.h", "#define ANSWER \"2\"\n");
    AUTO_FREE char *home = path_resolve(".", &(struct error){0});
    AUTO_FREE char *settings = xasprintf("c:\n  paths: [%s/include]\n", home);
    AUTO_FREE char *source = xasprintf(
        "#include <stdio.h>\n#include \"%s/include/answer.h\"\nint main(void) { puts(ANSWER); }",
        home);
    harness_write("judge/languages.yaml", settings);
    setenv("XDG_CONFIG_HOME", home, 1);
    harness_write("t/1.in", "1\n");
    harness_write("t/1.ans", "2\n");
    struct engine *engine = start_engine();
    AUTO(program) submission = {0};
    gather(&submission, source);

    AUTO(package) bystander = {0};
    ASSERT_OK(package_load(&bystander, "t", &error));
    ck_assert_str_eq(judge(engine, &bystander, &submission, true), "AC");
    for (int round = 0; round < 2; round++) {
        AUTO(package) package = {0};
        ASSERT_OK(package_load(&package, "t", &error));
        ck_assert_str_eq(judge(engine, &package, &submission, true), round == 0 ? "AC" : "WA");
        harness_write("include/answer.h", "#define ANSWER \"3\"\n");
    }
    engine_free(engine);
}
END_TEST

/* Clearing the cache leaves just the folders that are held. */
static int64_t count_held_builds(struct engine *engine)
{
    struct cache_usage usage;
    ASSERT_OK(cache_clear(engine_cache(engine), &error));
    ASSERT_OK(cache_measure(engine_cache(engine), &usage, &error));
    return usage.folders;
}

START_TEST(lets_the_builds_of_a_released_problem_go)
{
    struct engine *engine = start_engine();
    AUTO(program) submission = {0};
    gather(&submission, PRINTS_TWO);
    write_package("stays", ACCEPTS);
    write_package("goes", REJECTS);
    AUTO(package) stays = {0};
    struct package goes;
    ASSERT_OK(package_load(&stays, "stays", &error));
    ASSERT_OK(package_load(&goes, "goes", &error));

    ck_assert_str_eq(judge(engine, &stays, &submission, false), "AC");
    int64_t held = count_held_builds(engine);
    ck_assert_str_eq(judge(engine, &goes, &submission, false), "WA");
    ck_assert_int_eq(count_held_builds(engine), held + 1);
    package_release(&goes);
    ck_assert_int_eq(count_held_builds(engine), held);
    ck_assert_str_eq(judge(engine, &stays, &submission, false), "AC");
    engine_free(engine);
}
END_TEST

/* The worker still has a sandbox that shows the folder which was evicted. */
START_TEST(runs_a_build_that_was_evicted_and_made_again)
{
    struct engine *engine = start_engine();
    AUTO(program) submission = {0};
    gather(&submission, PRINTS_TWO);
    harness_write("t/1.in", "1\n");
    harness_write("t/1.ans", "2\n");
    AUTO(package) package = {0};
    ASSERT_OK(package_load(&package, "t", &error));
    for (int round = 0; round < 2; round++) {
        ck_assert_str_eq(judge(engine, &package, &submission, false), "AC");
        ASSERT_OK(cache_clear(engine_cache(engine), &error));
    }
    engine_free(engine);
}
END_TEST

START_TEST(a_job_keeps_its_problem_until_it_is_back)
{
    struct engine *engine = start_engine();
    AUTO(program) submission = {0};
    gather(&submission, PRINTS_TWO);
    write_package("first", ACCEPTS);
    write_package("second", REJECTS);
    struct job jobs[2];
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        AUTO(package) package = {0};
        ASSERT_OK(package_load(&package, i == 0 ? "first" : "second", &error));
        jobs[i] = job_for(&package, &submission);
        engine_submit(engine, &jobs[i]);
    }
    engine_finish(engine);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        ck_assert_int_eq(jobs[i].result.verdict, i == 0 ? VERDICT_AC : VERDICT_WA);
        job_release(&jobs[i]);
    }
    ck_assert_int_eq(count_held_builds(engine), 1); /* the engine's own support files */
    engine_free(engine);
}
END_TEST

START_TEST(a_problem_outlives_its_engine_and_serves_the_next)
{
    AUTO(program) submission = {0};
    gather(&submission, PRINTS_TWO);
    write_package("p", REJECTS);
    AUTO(package) package = {0};
    ASSERT_OK(package_load(&package, "p", &error));
    for (int round = 0; round < 2; round++) {
        struct engine *engine = start_engine();
        ck_assert_str_eq(judge(engine, &package, &submission, false), "WA");
        engine_free(engine);
    }
}
END_TEST

SUITE("engine/problem_life")
{
    ADD_TABLE_TEST(judges_a_changed_problem_in_the_same_storage, reuses);
    ADD_TABLE_TEST(judges_changed_cases_in_the_same_storage, reuses);
    ADD_TEST(sees_a_changed_header_once_a_problem_is_loaded_again);
    ADD_TEST(lets_the_builds_of_a_released_problem_go);
    ADD_TEST(runs_a_build_that_was_evicted_and_made_again);
    ADD_TEST(a_job_keeps_its_problem_until_it_is_back);
    ADD_TEST(a_problem_outlives_its_engine_and_serves_the_next);
}
