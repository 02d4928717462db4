/* Chooses the runner of a check, and keeps its results in the cache. */
#include "engine/check/check_run.h"

#include "codec/escape.h"
#include "engine/fingerprint.h"
#include "engine/run/prepared_problem.h"

static check_runner *const runners[CHECK_KIND_COUNT] = {
    [CHECK_DEFINES] = check_defines,       [CHECK_FORBIDS] = check_forbids,
    [CHECK_MEMORY] = check_memory,         [CHECK_WARNINGS] = check_warnings,
    [CHECK_UNIT_TESTS] = check_unit_tests, [CHECK_SCRIPT] = check_script,
};

struct check_result *check_run_conclude_take(struct check_run *run, bool passed, char *message)
{
    AUTO_FREE char *taken = message;
    return check_results_add_take(&run->results, run->check->name, passed,
                                  taken ? escaped_line(taken) : NULL);
}

/* A memory check runs the cases or the unit tests, a check of functions looks at what those reach,
 * and a script reads the files as they came. */
static void add_what_it_reads(struct fingerprint *print, const struct check_run *run)
{
    const struct built_submission *submission = run->submission;
    if (run->check->kind == CHECK_MEMORY ||
        (problem_tests_functions(submission->problem) && run->check->names.count > 0))
        fingerprint_problem(print, PARTS_OF_A_CASE | PART_SCORING | PART_CHECKS);
    if (run->check->kind == CHECK_MEMORY) {
        ARRAY_EACH (item, &run->cases->cases)
            hasher_add_integer(print->hasher, item->verdict);
    }
    if (run->check->kind == CHECK_SCRIPT) {
        ARRAY_EACH (file, &submission->program->files)
            fingerprint_file(print, file->path);
    }
}

static int key_of(const struct check_run *run, const struct digest *circumstances,
                  struct stamps *stamps, struct digest *key, struct error *error)
{
    const struct language *language = run->submission->allowance.language;
    struct fingerprint print = fingerprint_begin(run->worker, run->submission->problem, "check");
    print.stamps = stamps;
    hasher_add_text(print.hasher, circumstances->hex);
    hasher_add_list(print.hasher, &language->sanitize_flags);
    hasher_add_list(print.hasher, &language->unit_test_libraries);
    fingerprint_check(&print, run->check, PART_CHECKS);
    add_what_it_reads(&print, run);
    return fingerprint_finish(&print, key, error);
}

int check_judge(struct check_run *run, const struct digest *circumstances, struct error *error)
{
    struct cache *cache = run->worker->shared->cache;
    AUTO(stamps) stamps = {0};
    struct digest key;
    if (circumstances && key_of(run, circumstances, &stamps, &key, error) < 0)
        return error_blame(error, ERROR_SYSTEM);
    if (circumstances && cache_find_checks(cache, &key, &run->results))
        return 0;
    if (runners[run->check->kind](run, error) < 0)
        return error_blame(error, ERROR_SYSTEM);
    const char *changed = stamps_find_change(&stamps);
    if (changed)
        return error_system(error, "%s changed during the run; judge again", changed);
    if (circumstances && !run->unsteady && !worker_is_cancelled(run->worker))
        cache_store_checks(cache, &key, &run->results);
    return 0;
}
