/* Builds a submission outside a job, and judges it on cases that are in memory. */
#include "engine/run/built_submission.h"

#include "engine/run/case_batch.h"
#include "engine/run/diagnose.h"
#include "engine/run/input_retry.h"
#include "engine/run/submission_run.h"

struct owning_submission {
    struct built_submission submission;
    struct build build;
};

struct built_submission *built_submission_new(struct worker *worker, const struct problem *problem,
                                              const struct program *program, struct limits limits,
                                              struct error *error)
{
    struct owning_submission *owner = xcalloc(1, sizeof *owner);
    struct build *build = &owner->build;
    owner->submission = (struct built_submission){
        .problem = problem_hold(problem),
        .program = program,
        .build = build,
        .allows_quick_run = true,
        .evidence_bytes = IN_MEMORY_EVIDENCE_BYTES,
    };
    if (build_init(build, worker, problem, program, ROLE_SUBMISSION, VARIANT_RELEASE, error) < 0) {
        built_submission_free(&owner->submission);
        return NULL;
    }
    owner->submission.allowance = allowance_for_language(limits, build->toolchain->language);
    return &owner->submission;
}

void built_submission_free(struct built_submission *submission)
{
    if (!submission)
        return;
    build_release(&((struct owning_submission *)submission)->build);
    problem_drop(submission->problem);
    free(submission);
}

/* Readies a copy of a submission for GIVEN, and opens that case's FILES. */
static int set_up(struct built_submission *copy, struct case_files *files, struct worker *worker,
                  const struct in_memory_case *given, struct error *error)
{
    if (given->cpu_ns > 0)
        copy->allowance.limits.cpu_ns = given->cpu_ns;
    copy->allowance.overrun_ns = given->overrun_ns;
    copy->prepared = prepared_problem_get(worker, copy->problem, false, error);
    if (!copy->prepared)
        return -1;
    return case_files_open_bytes(files, given->test, given->input, given->answer, error);
}

int built_submission_judge(const struct built_submission *submission, struct worker *worker,
                           const struct in_memory_case *given, struct case_result *result,
                           struct error *error)
{
    struct built_submission copy = *submission;
    AUTO(case_files) files = NO_CASE_FILES;
    if (set_up(&copy, &files, worker, given, error) < 0)
        return -1;
    struct case_run case_run = {
        .worker = worker, .submission = &copy, .test = given->test, .files = files};
    AUTO(repeat_outputs) series = NO_SERIES;
    if (batch_judge_case_run(&case_run, &series, result, error) < 0 ||
        retry_other_forms(&case_run, result, error) < 0)
        return -1;
    evidence_settle(&case_run, result);
    return 0;
}

int built_submission_diagnose(const struct built_submission *submission, struct worker *worker,
                              const struct in_memory_case *given, struct case_result *failure,
                              struct error *error)
{
    struct built_submission copy = *submission;
    AUTO(case_files) files = NO_CASE_FILES;
    if (set_up(&copy, &files, worker, given, error) < 0)
        return -1;
    const struct failed_case failed = {
        .worker = worker, .submission = &copy, .test = given->test, .files = &files};
    return diagnose_case(&failed, failure, error);
}
