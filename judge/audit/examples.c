/* Each example is judged once, at the real limit, and only as far as its expectations need.
 *
 * One that has to be too slow may run on to the margin that the package asks for. One that was
 * timed in order to derive the limit is not judged again, unless the limit would have made a
 * difference. */
#include "audit/examples.h"

#include "audit/margins.h"
#include "audit/pypy.h"
#include "codec/escape.h"
#include "engine/preparation.h"
#include "language/toolchain.h"

static void after_probe(struct task *task);

/* From the last case backwards, as the largest tend to come last. */
static void probe_next_case(struct hearing *hearing)
{
    while (hearing->unprobed > 0 && !margins_want_case(hearing, hearing->unprobed - 1))
        hearing->unprobed--;
    if (hearing->unprobed == 0)
        return;
    const struct job *model = &hearing->task.job;
    free(hearing->probe_choice);
    hearing->probe_choice = xcalloc(model->problem->cases.count, sizeof(bool));
    hearing->probe_choice[--hearing->unprobed] = true;
    hearing->probe.on_done = after_probe;
    hearing->probe.job = (struct job){.problem = model->problem,
                                      .submission = model->submission,
                                      .limits = model->limits,
                                      .chosen = hearing->probe_choice,
                                      .reuse_results = true,
                                      .overrun = model->overrun,
                                      .context = hearing};
    agenda_add(hearing->examining->agenda, &hearing->probe);
}

static void after_probe(struct task *task)
{
    struct hearing *hearing = task->job.context;
    hearing->probed.limits = task->job.result.limits;
    ARRAY_EACH (item, &task->job.result.cases) {
        ARRAY_PUSH(&hearing->probed.cases, *item);
        *item = (struct case_result){0};
    }
    job_release(&task->job);
    probe_next_case(hearing);
}

static void start_probes(struct hearing *hearing)
{
    const struct job *job = &hearing->task.job;
    if (job->overrun > 0 && !job->all)
        hearing->unprobed = job->problem->cases.count;
    probe_next_case(hearing);
}

static bool is_as_expected(const struct hearing *hearing, const struct result *result)
{
    AUTO(strlist) reasons = {0};
    AUTO(strlist) warnings = {0};
    return expectations_check(&hearing->example->expectations, result, &reasons, &warnings);
}

/* Returns whether TASK was started again, to go on past its stopping points. */
static bool go_on_to_all_cases(struct hearing *hearing, struct task *task)
{
    if (task->job.all ||
        !expectations_want_all_cases(&hearing->example->expectations, &task->job.result))
        return false;
    struct job again = job_like(&task->job, task->job.submission, hearing);
    job_release(&task->job);
    task->job = again;
    task->job.all = true;
    agenda_add(hearing->examining->agenda, task);
    return true;
}

static void after_pypy(struct task *task)
{
    struct hearing *hearing = task->job.context;
    if (go_on_to_all_cases(hearing, task))
        return;
    hearing->needed_pypy = is_as_expected(hearing, &task->job.result);
    if (hearing->needed_pypy) {
        struct job under_cpython = hearing->task.job;
        hearing->task.job = task->job;
        task->job = under_cpython;
    }
    start_probes(hearing);
}

static void after_hearing(struct task *task)
{
    struct hearing *hearing = (struct hearing *)task;
    const struct result *result = &task->job.result;
    if (go_on_to_all_cases(hearing, task))
        return;
    if (pypy_may_help(result) && !is_as_expected(hearing, result)) {
        hearing->for_pypy = pypy_program(task->job.submission);
        hearing->under_pypy =
            (struct task){job_like(&task->job, &hearing->for_pypy, hearing), after_pypy};
        agenda_add(hearing->examining->agenda, &hearing->under_pypy);
    } else {
        start_probes(hearing);
    }
}

static void start_hearing(struct hearing *hearing)
{
    struct examining *examining = hearing->examining;
    const struct package *package = examining->package;
    const struct example *example = hearing->example;
    struct job *job = &hearing->task.job;
    if (derivation_take(&examining->derivation, example, &job->result))
        return;

    hearing->task.on_done = after_hearing;
    *job = (struct job){.problem = &package->problem,
                        .submission = &example->program,
                        .limits = package->problem.limits,
                        .all = expectations_need_all_cases(&example->expectations),
                        .reuse_results = true};
    job->limits.cpu_ns = examining->limit_ns;
    ARRAY_EACH (rule, &example->expectations.rules) {
        if (rule->upper_bound)
            job->overrun = package->materials.time_rules.limit_to_too_slow;
    }
    agenda_add(examining->agenda, &hearing->task);
}

static void start_hearings(struct examining *examining, int64_t limit_ns)
{
    examining->limit_ns = limit_ns;
    for (size_t i = 0; limit_ns > 0 && i < examining->hearings.count; i++)
        start_hearing(&examining->hearings.items[i]);
}

static void after_derivation(struct derivation *derivation)
{
    start_hearings(derivation->context, derivation->limit_ns);
}

bool examining_takes(struct shard shard, const struct package *package, size_t index)
{
    return shard_is_dealt(shard, package->problem.name, index + 1);
}

static int prepare(struct job *job, struct worker *worker, struct error *error)
{
    return preparation_get(worker, job->problem, true, error) ? 0 : -1;
}

void examining_start(struct examining *examining)
{
    struct package *package = examining->package;
    examining->preparing.job = (struct job){.problem = &package->problem, .errand = prepare};
    agenda_add(examining->agenda, &examining->preparing);
    for (size_t i = 0; i < package->materials.examples.count; i++) {
        const struct example *example = &package->materials.examples.items[i];
        if (examining_takes(examining->shard, package, i))
            ARRAY_PUSH(&examining->hearings, {.examining = examining, .example = example});
    }
    if (package->problem.limits.cpu_ns > 0) {
        start_hearings(examining, package->problem.limits.cpu_ns);
        return;
    }
    examining->derivation = (struct derivation){.agenda = examining->agenda,
                                                .package = package,
                                                .wants_results = true,
                                                .on_done = after_derivation,
                                                .context = examining};
    derivation_start(&examining->derivation);
}

void examining_release(struct examining *examining)
{
    ARRAY_EACH (hearing, &examining->hearings) {
        job_release(&hearing->task.job);
        job_release(&hearing->under_pypy.job);
        free(hearing->probe_choice);
        result_release(&hearing->probed);
    }
    ARRAY_RELEASE(&examining->hearings);
    job_release(&examining->preparing.job);
    derivation_release(&examining->derivation);
}

static void skip(struct reviewed *reviewed, const struct hearing *hearing, const char *reason)
{
    reviewed->level = LEVEL_SKIPPED;
    strlist_add(&reviewed->reasons, reason);
    reviewed->result = (struct result){
        .problem = xstrdup(hearing->examining->package->problem.name),
        .submission = xstrdup(hearing->example->program.name),
        .language = xstrdup(hearing->task.job.result.language),
        .score = NO_SCORE,
        .max_score = NO_SCORE,
        .message = escaped_line(reason),
    };
}

static void explain_python(struct reviewed *reviewed, const struct hearing *hearing)
{
    const struct job *job = &hearing->under_pypy.job;
    if (job->error.code == TOOLCHAIN_MISSING)
        strlist_add(&reviewed->reasons,
                    "contests run Python under PyPy; install pypy3 to have it tried with that");
    else if (job->error.kind != ERROR_NONE)
        strlist_addf(&reviewed->reasons, "PyPy could not be tried: %s", job->error.message);
    else if (job->submission)
        strlist_addf(&reviewed->reasons,
                     "it is not as expected under PyPy either, where it gets %s",
                     verdict_code(job->result.verdict));

    bool must_be_slow = hearing->task.job.overrun > 0;
    if (must_be_slow && hearing->examining->derivation.raised_by_cpython)
        strlist_add(&reviewed->reasons,
                    "the limit was derived from a time under CPython, so a contest that runs PyPy "
                    "may have had a lower one; -t gives it");
}

static void assess(struct reviewed *reviewed, struct hearing *hearing, struct review *review)
{
    struct result *result = &hearing->task.job.result;
    AUTO(strlist) warnings = {0};
    if (expectations_check(&hearing->example->expectations, result, &reviewed->reasons,
                           &warnings)) {
        reviewed->level = warnings.count > 0 ? LEVEL_WARNING : LEVEL_PASSED;
        margins_report(hearing, review);
        if (hearing->needed_pypy)
            findings_add(&review->findings, TOPIC_TIMING, LEVEL_PASSED,
                         "%s is too slow under CPython, and as expected under PyPy",
                         hearing->example->program.name);
    } else {
        reviewed->level = result->verdict == VERDICT_JE ? LEVEL_ERROR : LEVEL_FAULT;
        explain_python(reviewed, hearing);
    }
    strlist_add_all(&reviewed->reasons, &warnings);
    reviewed->result = *result;
    *result = (struct result){0};
}

static void count_runs(struct run_count *runs, const struct result *result)
{
    runs->total += result->cases.count;
    ARRAY_EACH (item, &result->cases)
        runs->cached += item->cached;
}

/* Returns why no example can be judged, or null. */
static const char *report_obstacle(const struct examining *examining, struct review *review)
{
    const struct error *unprepared = &examining->preparing.job.error;
    const struct error *underived = &examining->derivation.error;
    AUTO(findings) findings = {0};
    if (unprepared->kind != ERROR_NONE) {
        findings_add(&findings, TOPIC_OUTPUTS, LEVEL_ERROR, "%s", unprepared->message);
        review_adopt(review, &findings);
        return "the problem's validator or grader cannot be built";
    }
    if (underived->kind != ERROR_NONE)
        findings_add(&review->findings, TOPIC_TIMING,
                     underived->kind == ERROR_INPUT || error_means_skip(underived) ? LEVEL_FAULT
                                                                                   : LEVEL_ERROR,
                     "%s", underived->message);
    return examining->limit_ns == 0 ? "there is no time limit" : NULL;
}

void examining_report(struct examining *examining, struct review *review)
{
    review->limit_ns = examining->limit_ns;
    review->limit_derived |= examining->derivation.limit_ns > 0;
    const char *obstacle = report_obstacle(examining, review);
    ARRAY_EACH (hearing, &examining->hearings) {
        const struct error *error = &hearing->task.job.error;
        struct reviewed reviewed = {.program = &hearing->example->program,
                                    .expected =
                                        expectations_describe(&hearing->example->expectations)};
        if (obstacle)
            skip(&reviewed, hearing, obstacle);
        else if (error_means_skip(error))
            skip(&reviewed, hearing,
                 error->code == LANGUAGE_UNKNOWN ? "its language is unknown" : error->message);
        else
            assess(&reviewed, hearing, review);
        count_runs(&review->runs, &reviewed.result);
        count_runs(&review->runs, &hearing->probed);
        ARRAY_PUSH(&review->submissions, reviewed);
    }
    size_t skipped = reviews_total(review, 1).submissions[LEVEL_SKIPPED];
    if (!obstacle && skipped == examining->package->materials.examples.count)
        findings_add(&review->findings, TOPIC_TIMING, LEVEL_WARNING,
                     "no submission was judged, so nothing shows that it can be solved in time");
}
