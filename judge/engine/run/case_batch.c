/* Judges cases, or finds their results in the cache. */
#include "engine/run/case_batch.h"

#include "base/text.h"
#include "engine/fingerprint.h"
#include "engine/run/execution.h"
#include "engine/run/input_retry.h"
#include "engine/run/leniency.h"
#include "engine/run/run_verdict.h"
#include "engine/run/startup_check.h"

struct digest batch_circumstances(const struct contestant *contestant,
                                  const struct engine_shared *shared)
{
    const struct problem *problem = contestant->problem;
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, contestant->preparation->judge->hex);
    hasher_add_integer(hasher, sandbox_host_tier(shared->host));
    fingerprint_build(hasher, contestant->build);
    fingerprint_build(hasher, contestant->preparation->output_validator);
    fingerprint_build(hasher, contestant->preparation->interactor);
    fingerprint_build(hasher, contestant->preparation->static_validator);
    fingerprint_limits(hasher, &contestant->allowance.limits);
    hasher_add_integer(hasher, contestant->allowance.overrun_ns);
    fingerprint_limits(hasher, &problem->validator_limits);
    hasher_add_integer(hasher, contestant->leniency.stray_exit);
    hasher_add_integer(hasher, contestant->leniency.extra_text);
    hasher_add_integer(hasher, problem->format);
    hasher_add_integer(hasher, problem->protocol);
    hasher_add_integer(hasher, problem->scoring);
    hasher_add_integer(hasher, problem->interactive);
    hasher_add_integer(hasher, problem->passes);
    hasher_add_integer(hasher, problem->file_writing);
    hasher_add_text(hasher, problem->named_files.input);
    hasher_add_text(hasher, problem->named_files.output);
    hasher_add_integer(hasher, problem_runs(problem, contestant->allowance.language->name));
    return hasher_finish(hasher);
}

struct digest batch_result_key(const struct contestant *contestant,
                               const struct digest *circumstances, size_t index)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, circumstances->hex);
    hasher_add_text(hasher, contestant->preparation->cases[index].key.hex);
    return hasher_finish(hasher);
}

/* The cases of a series are found together or not at all, so that they tell one story. */
static bool find_all(struct batch *batch, struct cache *cache, const struct contestant *contestant,
                     const struct digest *circumstances)
{
    bool found = true;
    ARRAY_EACH (item, &batch->items) {
        struct digest key = batch_result_key(contestant, circumstances, item->index);
        found = found && cache_find_case(cache, &key, &item->result);
    }
    for (size_t i = 0; i < batch->items.count && !found; i++)
        case_result_release(&batch->items.items[i].result);
    return found;
}

int batch_judge_case_run(struct case_run *case_run, struct series *series,
                         struct case_result *result, struct error *error)
{
    if (!case_run->test->repeated)
        return case_run_steadily(case_run, case_run_attempt_case, NULL, result, error);
    if (!case_run->contestant->preparation->output_validator)
        return repeat_compare(case_run, result, error);

    if (series->summary.verdict == VERDICT_NONE && series_record(series, case_run, error) < 0) {
        series_release(series);
        return -1;
    }
    return case_run->cancelled ? 0 : series_validate(series, case_run, result, error);
}

static void judge_all(struct batch *batch, struct worker *worker,
                      const struct contestant *contestant)
{
    AUTO(series) series = NO_SERIES;
    for (size_t i = 0; i < batch->items.count && !batch->cancelled; i++) {
        struct batch_item *item = &batch->items.items[i];
        struct case_run case_run = {
            .worker = worker,
            .contestant = contestant,
            .test = &contestant->problem->cases.items[item->index],
        };
        AUTO(error) error = {0};
        case_result_release(&item->result);
        if (case_files_open(&case_run.files, case_run.test, &error) < 0 ||
            batch_judge_case_run(&case_run, &series, &item->result, &error) < 0 ||
            startup_check(&case_run, &item->result, &error) < 0 ||
            retry_other_forms(&case_run, &item->result, &error) < 0 ||
            retry_with_newline(&case_run, &item->result, &error) < 0) {
            worker_drop_sandboxes(worker);
            case_result_release(&item->result);
            run_verdict_set(&item->result, VERDICT_JE, "%s", error.message);
        }
        leniency_settle(&contestant->leniency, &item->result);
        execution_settle_evidence(&case_run, &item->result);
        case_files_release(&case_run.files);
        batch->cancelled = case_run.cancelled;
    }
}

static bool is_untouched(const struct batch *batch, const struct contestant *contestant)
{
    ARRAY_EACH (item, &batch->items) {
        const struct digest now = preparation_stamp(&contestant->problem->cases.items[item->index]);
        if (!text_equal(now.hex, item->stamp.hex))
            return false;
    }
    return true;
}

/* Takes new stamps, and says whether the files hold what they did at the start of the run. */
static bool is_restored(struct batch *batch, struct worker *worker,
                        const struct contestant *contestant)
{
    ARRAY_EACH (item, &batch->items) {
        const struct test_case *test = &contestant->problem->cases.items[item->index];
        item->stamp = preparation_stamp(test);
        if (!text_equal(preparation_key(worker, test).hex,
                        contestant->preparation->cases[item->index].key.hex))
            return false;
    }
    return true;
}

/* Returns false unless the results are those of the files as they were at the start of the run. */
static bool judge_as_prepared(struct batch *batch, struct worker *worker,
                              const struct contestant *contestant, bool keyed_by_content)
{
    ARRAY_EACH (item, &batch->items)
        item->stamp = contestant->preparation->cases[item->index].stamp;
    judge_all(batch, worker, contestant);
    if (batch->cancelled || is_untouched(batch, contestant))
        return true;
    if (!keyed_by_content || !is_restored(batch, worker, contestant))
        return false;
    judge_all(batch, worker, contestant);
    return is_untouched(batch, contestant);
}

void batch_judge(struct batch *batch, struct worker *worker, const struct contestant *contestant,
                 const struct digest *circumstances)
{
    struct cache *cache = worker->shared->cache;
    if (circumstances && find_all(batch, cache, contestant, circumstances))
        return;
    bool sound = judge_as_prepared(batch, worker, contestant, circumstances != NULL);
    ARRAY_EACH (item, &batch->items) {
        if (!sound) {
            case_result_release(&item->result);
            run_verdict_set(&item->result, VERDICT_JE,
                            "the files of this case changed during the run; judge again");
        } else if (circumstances && !batch->cancelled) {
            struct digest key = batch_result_key(contestant, circumstances, item->index);
            cache_store_case(cache, &key, &item->result);
        }
    }
}

void batch_release(struct batch *batch)
{
    ARRAY_EACH (item, &batch->items)
        case_result_release(&item->result);
    ARRAY_RELEASE(&batch->items);
}
