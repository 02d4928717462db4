/* Each example is judged once, at the real limit, and only as far as its expectations need.
 *
 * One that has to be too slow may run on to the margin that the package asks for. One that was
 * timed in order to derive the limit is not judged again, unless the limit would have made a
 * difference. */
#include "setter/verify/examples.h"

#include "codec/escape.h"
#include "engine/pypy_retry.h"
#include "engine/run/prepared_problem.h"
#include "language/toolchain.h"
#include "setter/verify/margins.h"

static void after_probe(struct job *job);

/* From the last case backwards, as the largest tend to come last. */
static void probe_next_case(struct example_check *check)
{
    while (check->unprobed > 0 && !margins_want_case(check, check->unprobed - 1))
        check->unprobed--;
    if (check->unprobed == 0)
        return;
    const struct job *model = &check->job;
    free(check->probe_choice);
    check->probe_choice = xcalloc(model->problem->cases.count, sizeof(bool));
    check->probe_choice[--check->unprobed] = true;
    check->probe = (struct job){.problem = model->problem,
                                .submission = model->submission,
                                .limits = model->limits,
                                .chosen = check->probe_choice,
                                .reuse_results = true,
                                .needs_plain_times = true,
                                .overrun = model->overrun,
                                .on_done = after_probe,
                                .context = check};
    engine_submit(check->examples->engine, &check->probe);
}

static void after_probe(struct job *job)
{
    struct example_check *check = job->context;
    check->probed.limits = job->result.limits;
    ARRAY_EACH (item, &job->result.cases) {
        ARRAY_PUSH(&check->probed.cases, *item);
        *item = (struct case_result){0};
    }
    job_release(job);
    probe_next_case(check);
}

static void start_probes(struct example_check *check)
{
    const struct job *job = &check->job;
    if (job->overrun > 0 && !job->all)
        check->unprobed = job->problem->cases.count;
    probe_next_case(check);
}

static bool is_as_expected(const struct example_check *check, const struct result *result)
{
    AUTO(strlist) reasons = {0};
    AUTO(strlist) warnings = {0};
    return expectations_check(&check->example->expectations, result, &reasons, &warnings);
}

/* Returns whether JOB was started again, to go on past its stopping points. */
static bool go_on_to_all_cases(struct example_check *check, struct job *job)
{
    if (job->all || !expectations_want_all_cases(&check->example->expectations, &job->result))
        return false;
    struct job again = job_like(job, job->submission, check);
    job_release(job);
    *job = again;
    job->all = true;
    engine_submit(check->examples->engine, job);
    return true;
}

static void after_pypy(struct job *job)
{
    struct example_check *check = job->context;
    if (go_on_to_all_cases(check, job))
        return;
    check->needed_pypy = is_as_expected(check, &job->result);
    if (check->needed_pypy) {
        struct job under_cpython = check->job;
        check->job = *job;
        *job = under_cpython;
    }
    start_probes(check);
}

static void after_judging(struct job *job)
{
    struct example_check *check = (struct example_check *)job;
    const struct result *result = &job->result;
    if (go_on_to_all_cases(check, job))
        return;
    if (pypy_may_help(check->examples->engine, result) && !is_as_expected(check, result)) {
        check->for_pypy = pypy_program(check->examples->engine, job);
        check->under_pypy = job_like(job, &check->for_pypy, check);
        check->under_pypy.on_done = after_pypy;
        engine_submit(check->examples->engine, &check->under_pypy);
    } else {
        start_probes(check);
    }
}

static void start_example_check(struct example_check *check)
{
    struct example_checks *examples = check->examples;
    const struct package *package = examples->package;
    const struct example *example = check->example;
    struct job *job = &check->job;
    if (derivation_take(&examples->derivation, example, &job->result))
        return;

    *job = (struct job){.problem = package->problem,
                        .submission = &example->program,
                        .limits = package->problem->limits,
                        .all = expectations_need_all_cases(&example->expectations),
                        .reuse_results = true,
                        .needs_plain_times = true,
                        .on_done = after_judging};
    job->limits.cpu_ns = examples->limit_ns;
    ARRAY_EACH (rule, &example->expectations.rules) {
        if (rule->upper_bound)
            job->overrun = package->materials.time_rules.limit_to_too_slow;
    }
    engine_submit(examples->engine, job);
}

static void start_checks(struct example_checks *examples, int64_t limit_ns)
{
    examples->limit_ns = limit_ns;
    for (size_t i = 0; limit_ns > 0 && i < examples->checks.count; i++)
        start_example_check(&examples->checks.items[i]);
}

static void after_derivation(struct derivation *derivation)
{
    start_checks(derivation->context, derivation->limit_ns);
}

bool example_checks_takes(struct shard shard, const struct package *package, size_t index)
{
    return shard_is_dealt(shard, package->problem->name, index + 1);
}

static int prepare(struct job *job, struct worker *worker, struct error *error)
{
    return prepared_problem_get(worker, job->problem, true, error) ? 0 : -1;
}

void example_checks_start(struct example_checks *examples)
{
    struct package *package = examples->package;
    examples->preparing = (struct job){.problem = package->problem, .task = prepare};
    engine_submit(examples->engine, &examples->preparing);
    for (size_t i = 0; i < package->materials.examples.count; i++) {
        const struct example *example = &package->materials.examples.items[i];
        if (example_checks_takes(examples->shard, package, i))
            ARRAY_PUSH(&examples->checks, {.examples = examples, .example = example});
    }
    if (package->problem->limits.cpu_ns > 0) {
        start_checks(examples, package->problem->limits.cpu_ns);
        return;
    }
    examples->derivation = (struct derivation){.engine = examples->engine,
                                               .package = package,
                                               .wants_results = true,
                                               .on_done = after_derivation,
                                               .context = examples};
    derivation_start(&examples->derivation);
}

void example_checks_release(struct example_checks *examples)
{
    ARRAY_EACH (check, &examples->checks) {
        job_release(&check->job);
        job_release(&check->under_pypy);
        free(check->probe_choice);
        result_release(&check->probed);
    }
    ARRAY_RELEASE(&examples->checks);
    job_release(&examples->preparing);
    derivation_release(&examples->derivation);
}

static void skip(struct checked_submission *checked, const struct example_check *check,
                 const char *reason)
{
    checked->level = LEVEL_SKIPPED;
    strlist_add(&checked->reasons, reason);
    checked->result = (struct result){
        .problem = xstrdup(check->examples->package->problem->name),
        .submission = xstrdup(check->example->program.name),
        .language = xstrdup(check->job.result.language),
        .score = NO_SCORE,
        .max_score = NO_SCORE,
        .message = escaped_line(reason),
    };
}

static void explain_python(struct checked_submission *checked, const struct example_check *check)
{
    const struct job *job = &check->under_pypy;
    if (job->error.code == TOOLCHAIN_MISSING)
        strlist_add(&checked->reasons,
                    "contests run Python under PyPy; install pypy3 to have it tried with that");
    else if (job->error.kind != ERROR_NONE)
        strlist_addf(&checked->reasons, "PyPy could not be tried: %s", job->error.message);
    else if (job->submission)
        strlist_addf(&checked->reasons, "it is not as expected under PyPy either, where it gets %s",
                     verdict_code(job->result.verdict));

    bool must_be_slow = check->job.overrun > 0;
    if (must_be_slow && check->examples->derivation.raised_by_cpython)
        strlist_add(&checked->reasons,
                    "the limit was derived from a time under CPython, so a contest that runs PyPy "
                    "may have had a lower one; -t gives it");
}

static void assess(struct checked_submission *checked, struct example_check *check,
                   struct verification *verification)
{
    struct result *result = &check->job.result;
    AUTO(strlist) warnings = {0};
    if (expectations_check(&check->example->expectations, result, &checked->reasons, &warnings)) {
        checked->level = warnings.count > 0 ? LEVEL_WARNING : LEVEL_PASSED;
        margins_report(check, verification);
        if (check->needed_pypy)
            findings_add(&verification->findings, TOPIC_TIMING, LEVEL_PASSED,
                         "%s is too slow under CPython, and as expected under PyPy",
                         check->example->program.name);
    } else {
        checked->level = result->verdict == VERDICT_JE ? LEVEL_ERROR : LEVEL_FAULT;
        explain_python(checked, check);
    }
    strlist_add_all(&checked->reasons, &warnings);
    checked->result = *result;
    *result = (struct result){0};
}

static void count_runs(struct run_count *runs, const struct result *result)
{
    runs->total += result->cases.count;
    ARRAY_EACH (item, &result->cases)
        runs->cached += item->cached;
}

/* Returns why no example can be judged, or null. */
static const char *report_obstacle(const struct example_checks *examples,
                                   struct verification *verification)
{
    const struct error *unprepared = &examples->preparing.error;
    const struct error *underived = &examples->derivation.error;
    AUTO(findings) findings = {0};
    if (unprepared->kind != ERROR_NONE) {
        findings_add(&findings, TOPIC_OUTPUTS, LEVEL_ERROR, "%s", unprepared->message);
        verification_adopt(verification, &findings);
        return "the problem's validator, grader or reference fails";
    }
    if (underived->kind != ERROR_NONE)
        findings_add(&verification->findings, TOPIC_TIMING,
                     underived->kind == ERROR_INPUT || error_means_skip(underived) ? LEVEL_FAULT
                                                                                   : LEVEL_ERROR,
                     "%s", underived->message);
    return examples->limit_ns == 0 ? "there is no time limit" : NULL;
}

void example_checks_report(struct example_checks *examples, struct verification *verification)
{
    verification->limit_ns = examples->limit_ns;
    verification->limit_derived |= examples->derivation.limit_ns > 0;
    const char *obstacle = report_obstacle(examples, verification);
    ARRAY_EACH (check, &examples->checks) {
        const struct error *error = &check->job.error;
        struct checked_submission checked = {
            .program = &check->example->program,
            .expected = expectations_describe(&check->example->expectations)};
        if (obstacle)
            skip(&checked, check, obstacle);
        else if (error_means_skip(error))
            skip(&checked, check,
                 error->code == LANGUAGE_UNKNOWN ? "its language is unknown" : error->message);
        else
            assess(&checked, check, verification);
        count_runs(&verification->runs, &checked.result);
        count_runs(&verification->runs, &check->probed);
        ARRAY_PUSH(&verification->submissions, checked);
    }
    size_t skipped = verifications_total(verification, 1).submissions[LEVEL_SKIPPED];
    if (!obstacle && skipped == examples->package->materials.examples.count)
        findings_add(&verification->findings, TOPIC_TIMING, LEVEL_WARNING,
                     "no submission was judged, so nothing shows that it can be solved in time");
}
