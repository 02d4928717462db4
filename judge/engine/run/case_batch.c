/* Judges cases, or finds their results in the cache. */
#include "engine/run/case_batch.h"

#include "base/text.h"
#include "engine/fingerprint.h"
#include "engine/run/input_retry.h"
#include "engine/run/large_case.h"
#include "engine/run/leniency.h"
#include "engine/run/run_verdict.h"
#include "engine/run/startup_check.h"
#include "engine/run/submission_run.h"

struct digest batch_circumstances(const struct built_submission *submission)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, submission->prepared->key.hex);
    fingerprint_build(hasher, submission->build);
    hasher_add_integer(
        hasher, build_start_history(submission->build, submission->allows_quick_run) != NULL);
    fingerprint_limits(hasher, &submission->allowance.limits);
    hasher_add_integer(hasher, submission->allowance.overrun_ns);
    hasher_add_integer(hasher, submission->leniency.stray_exit);
    hasher_add_integer(hasher, submission->leniency.extra_text);
    return hasher_finish(hasher);
}

struct digest batch_result_key(const struct built_submission *submission,
                               const struct digest *circumstances, size_t index)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, circumstances->hex);
    hasher_add_text(hasher, submission->prepared->cases[index].key.hex);
    return hasher_finish(hasher);
}

/* The cases of a series are found together or not at all, so that they tell one story. */
static bool find_all(struct batch *batch, struct cache *cache,
                     const struct built_submission *submission, const struct digest *circumstances)
{
    bool found = true;
    ARRAY_EACH (item, &batch->items) {
        struct digest key = batch_result_key(submission, circumstances, item->index);
        found = found && cache_find_case(cache, &key, &item->result);
    }
    for (size_t i = 0; i < batch->items.count && !found; i++)
        case_result_release(&batch->items.items[i].result);
    return found;
}

int batch_judge_case_run(struct case_run *case_run, struct repeat_outputs *series,
                         struct case_result *result, struct error *error)
{
    if (!case_run->test->repeated)
        return run_steadily(case_run->worker, &case_run->attempts, case_run_attempt, case_run,
                            result, error);
    if (!case_run->submission->prepared->output_validator)
        return repeat_compare(case_run, result, error);
    return series_judge(series, case_run, result, error);
}

static void judge_all(struct batch *batch, struct worker *worker,
                      const struct built_submission *submission)
{
    AUTO(repeat_outputs) series = NO_SERIES;
    for (size_t i = 0; i < batch->items.count && !batch->cancelled; i++) {
        struct batch_item *item = &batch->items.items[i];
        struct case_run case_run = {
            .worker = worker,
            .submission = submission,
            .test = &submission->problem->cases.items[item->index],
            .files = NO_CASE_FILES,
        };
        AUTO(error) error = {0};
        case_result_release(&item->result);
        if (large_case_open(&case_run.files, worker, case_run.test, &item->stamp, &error) < 0 ||
            batch_judge_case_run(&case_run, &series, &item->result, &error) < 0 ||
            startup_check(&case_run, &item->result, &error) < 0 ||
            retry_other_forms(&case_run, &item->result, &error) < 0 ||
            retry_with_newline(&case_run, &item->result, &error) < 0) {
            worker_drop_sandboxes(worker);
            case_result_release(&item->result);
            run_verdict_set(&item->result, VERDICT_JE, "%s", error.message);
        }
        leniency_settle(&submission->leniency, &item->result);
        evidence_settle(&case_run, &item->result);
        case_files_release(&case_run.files);
        batch->cancelled = case_run.attempts.cancelled;
    }
}

static bool is_untouched(const struct batch *batch, const struct built_submission *submission)
{
    ARRAY_EACH (item, &batch->items) {
        const struct digest now =
            prepared_problem_case_stamp(&submission->problem->cases.items[item->index]);
        if (!text_equal(now.hex, item->stamp.hex))
            return false;
    }
    return true;
}

/* Takes new stamps, and says whether the files hold what they did at the start of the run. */
static bool is_restored(struct batch *batch, struct worker *worker,
                        const struct built_submission *submission)
{
    ARRAY_EACH (item, &batch->items) {
        const struct test_case *test = &submission->problem->cases.items[item->index];
        item->stamp = prepared_problem_case_stamp(test);
        if (!text_equal(prepared_problem_case_key(worker, test).hex,
                        submission->prepared->cases[item->index].key.hex))
            return false;
    }
    return true;
}

/* Returns false unless the results are those of the files as they were at the start of the run. */
static bool judge_as_prepared(struct batch *batch, struct worker *worker,
                              const struct built_submission *submission, bool keyed_by_content)
{
    ARRAY_EACH (item, &batch->items)
        item->stamp = submission->prepared->cases[item->index].stamp;
    judge_all(batch, worker, submission);
    if (batch->cancelled || is_untouched(batch, submission))
        return true;
    if (!keyed_by_content || !is_restored(batch, worker, submission))
        return false;
    judge_all(batch, worker, submission);
    return is_untouched(batch, submission);
}

void batch_judge(struct batch *batch, struct worker *worker,
                 const struct built_submission *submission, const struct digest *circumstances)
{
    struct cache *cache = worker->shared->cache;
    if (circumstances && find_all(batch, cache, submission, circumstances))
        return;
    bool sound = judge_as_prepared(batch, worker, submission, circumstances != NULL);
    ARRAY_EACH (item, &batch->items) {
        if (!sound) {
            case_result_release(&item->result);
            run_verdict_set(&item->result, VERDICT_JE,
                            "the files of this case changed during the run; judge again");
        } else if (circumstances && !batch->cancelled) {
            struct digest key = batch_result_key(submission, circumstances, item->index);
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
