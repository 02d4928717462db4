/* Runs the output validator on stored outputs, through the cache. */
#include "setter/verify/outputs.h"

#include "engine/fingerprint.h"

struct output_task {
    struct verify_task base;
    const struct data_check *check;
};

static int validate(struct verify_task *task, struct worker *worker, const struct test_case *test,
                    struct given_output output, struct case_result *result, struct error *error)
{
    const struct problem *problem = task->package->problem;
    struct fingerprint print = fingerprint_begin(worker, problem, "output validation");
    AUTO(stamps) stamps = {0};
    print.stamps = &stamps;
    fingerprint_judge(&print);
    fingerprint_problem(&print, PART_CHECKING);
    fingerprint_case(&print, test, PARTS_OF_A_CASE);
    fingerprint_file(&print, output.path);
    if (output.bytes)
        hasher_add(print.hasher, buffer_text(output.bytes), output.bytes->length);
    struct digest key;
    if (fingerprint_finish(&print, &key, error) < 0)
        return -1;

    if (!cache_find_case(task->cache, &key, result)) {
        if (tool_validate_output(worker, problem, test, output, result, error) < 0)
            return -1;
        if (!stamps_find_change(&stamps))
            cache_store_case(task->cache, &key, result);
    }
    task->runs.total++;
    task->runs.cached += result->cached;
    return 0;
}

int outputs_try(struct verify_task *task, struct worker *worker, const struct test_case *test,
                const struct buffer *text, struct case_result *result, struct error *error)
{
    return validate(task, worker, test, (struct given_output){.bytes = text}, result, error);
}

static int run_task(struct job *job, struct worker *worker, struct error *error)
{
    struct verify_task *task = (struct verify_task *)job;
    const struct data_check *check = ((struct output_task *)job)->check;
    const struct problem *problem = task->package->problem;
    struct findings *findings = &task->findings;
    if (problem->interactive || problem->passes > 1) {
        findings_add(findings, TOPIC_OUTPUTS, LEVEL_SKIPPED,
                     "%s: one file cannot stand for the output of %s problem", check->output_path,
                     problem->interactive ? "an interactive" : "a multi-pass");
        return 0;
    }
    AUTO(case_result) result = {0};
    if (validate(task, worker, &check->test, (struct given_output){.path = check->output_path},
                 &result, error) < 0)
        return -1;

    AUTO_FREE char *remark = verify_task_remark(result.message);
    bool accepted = result.verdict == VERDICT_AC;
    if (result.verdict == VERDICT_JE)
        findings_add(findings, TOPIC_OUTPUTS, LEVEL_ERROR, "%s%s", check->output_path, remark);
    else if (accepted != (check->output == VALIDITY_VALID))
        findings_add(findings, TOPIC_OUTPUTS, LEVEL_FAULT, "%s: the output validator %s it%s",
                     check->output_path, accepted ? "accepts" : "rejects", remark);
    return 0;
}

void outputs_start(struct verify_tasks *tasks)
{
    const struct package *package = tasks->package;
    ARRAY_EACH (check, &package->materials.checks) {
        if (check->output == VALIDITY_UNSTATED)
            continue;
        struct output_task *task = verify_tasks_add(tasks, run_task, sizeof *task);
        task->check = check;
    }
    verify_tasks_start(tasks);
}

void outputs_report(struct verify_tasks *tasks, struct verification *verification)
{
    size_t wrong = 0;
    ARRAY_EACH (task, &tasks->list)
        wrong += ((struct output_task *)*task)->check->output == VALIDITY_INVALID;
    verify_tasks_report(tasks, verification, "%zu accepted and %zu rejected, as they should be",
                        tasks->list.count - wrong, wrong);
}
