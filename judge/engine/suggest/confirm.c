/* The last word on a fix. The edited source is judged as it would be if it were handed in, so
 * nothing that the search did to be quick can make a suggestion false. */
#include "engine/pool/job_state.h"
#include "engine/suggest/fix_search.h"

enum {
    MOST_TRIMMINGS = 6
};

/* How an edited source fared. */
struct edited_outcome {
    bool passed;
    const struct test_case *failed; /* or null, as when it does not compile */
    const struct generated_case *generated;
    enum verdict verdict;
};

static int judge_generated(struct fix_search *search, const struct program *program,
                           struct edited_outcome *outcome, struct error *error)
{
    const struct job *judged = search->request->judged;
    if (search->request->generated->all.count == 0)
        return 0;
    struct built_submission *submission =
        built_submission_new(search->worker, judged->problem, program, judged->limits, error);
    if (!submission)
        return -1;
    submission->leniency = judged->leniency;
    int status = 0;
    ARRAY_EACH (item, &search->request->generated->all) {
        AUTO(case_result) result = {0};
        const struct in_memory_case given = {item->model, &item->input, .answer = &item->answer};
        status = built_submission_judge(submission, search->worker, &given, &result, error);
        if (status < 0 || result.verdict != VERDICT_AC) {
            *outcome = (struct edited_outcome){false, item->model, item, result.verdict};
            break;
        }
    }
    built_submission_free(submission);
    return status;
}

static int judge_edited(struct fix_search *search, const struct patch *patch,
                        struct edited_outcome *outcome, struct error *error)
{
    *outcome = (struct edited_outcome){0};
    if (patch->changes.count == 0)
        return 0;
    const struct job *judged = search->request->judged;
    AUTO(buffer) text = {0};
    AUTO(program) program = {0};
    patch_apply(patch, &search->source, &text);
    if (fix_search_write(search, &text, &program, error) < 0)
        return -1;
    AUTO(job) job = {.problem = judged->problem,
                     .submission = &program,
                     .limits = judged->limits,
                     .chosen = judged->chosen,
                     .every_group_stops = true,
                     .skips_checks = true,
                     .leniency = judged->leniency};
    job_judge_here(&job, search->worker);
    if (job.error.kind != ERROR_NONE)
        return error_copy(error, &job.error);
    const struct case_result *failure = result_failure(&job.result);
    if (failure && failure->verdict == VERDICT_JE)
        return error_system(error, "%s", failure->message);
    outcome->failed = failure ? problem_find_case(judged->problem, failure->name) : NULL;
    outcome->verdict = job.result.verdict;
    outcome->passed =
        job.result.verdict == VERDICT_AC && job.result.cases.count == job.result.chosen_cases;
    return outcome->passed ? judge_generated(search, &program, outcome, error) : 0;
}

/* Makes the fix what PATCH is without the steps from FIRST to LAST, if that passes. */
static int try_without(struct fix_search *search, const struct patch *patch, int first, int last,
                       struct edited_outcome *outcome, struct error *error)
{
    AUTO(patch) rest = {0};
    patch_leave_out(&rest, patch, first, last);
    if (judge_edited(search, &rest, outcome, error) < 0)
        return -1;
    if (outcome->passed)
        SWAP(search->fix, rest);
    return 0;
}

static bool has_step(const struct patch *patch, int first, int last)
{
    ARRAY_EACH (change, &patch->changes) {
        if (change->step >= first && change->step <= last)
            return true;
    }
    return false;
}

/* An early step may only have looked like progress. The last one was needed. */
static int trim_fix(struct fix_search *search, struct error *error)
{
    struct edited_outcome outcome;
    for (int step = 0, tries = 0; has_step(&search->fix, step, INT32_MAX) && tries < MOST_TRIMMINGS;
         step++) {
        bool is_last =
            step >= search->initial_values && !has_step(&search->fix, step + 1, INT32_MAX);
        if (is_last || !has_step(&search->fix, step, step))
            continue;
        tries++;
        if (try_without(search, &search->fix, step, step, &outcome, error) < 0)
            return -1;
    }
    return 0;
}

int fix_confirm(struct fix_search *search, const struct patch *patch, bool *learned,
                struct error *error)
{
    struct edited_outcome outcome;
    int last_initial = search->initial_values - 1;
    *learned = false;
    search->left.builds--;
    if (try_without(search, patch, 0, last_initial, &outcome, error) < 0)
        return -1;
    if (!outcome.passed && has_step(patch, 0, last_initial)) {
        search->left.builds--;
        if (try_without(search, patch, 0, -1, &outcome, error) < 0)
            return -1;
    }
    if (outcome.passed)
        return trim_fix(search, error);
    return outcome.failed ? sample_add(search, outcome.failed, outcome.generated, outcome.verdict,
                                       learned, error)
                          : 0;
}
