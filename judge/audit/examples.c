/* Each example is judged once, at the real limit, and only as far as its expectations need.
 *
 * One that has to be too slow may run on to the margin that the package asks for. One that was
 * timed in order to derive the limit is not judged again, unless the limit would have made a
 * difference. */
#include "audit/examples.h"

#include "audit/margins.h"
#include "codec/escape.h"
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

static void after_hearing(struct task *task)
{
    struct hearing *hearing = (struct hearing *)task;
    if (task->job.overrun > 0 && !task->job.all)
        hearing->unprobed = task->job.problem->cases.count;
    probe_next_case(hearing);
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

void examining_start(struct examining *examining)
{
    struct package *package = examining->package;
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
        free(hearing->probe_choice);
        result_release(&hearing->probed);
    }
    ARRAY_RELEASE(&examining->hearings);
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

static void assess(struct reviewed *reviewed, struct hearing *hearing, struct review *review)
{
    struct result *result = &hearing->task.job.result;
    AUTO(strlist) warnings = {0};
    if (expectations_check(&hearing->example->expectations, result, &reviewed->reasons,
                           &warnings)) {
        reviewed->level = warnings.count > 0 ? LEVEL_WARNING : LEVEL_PASSED;
        margins_report(hearing, review);
    } else {
        reviewed->level = result->verdict == VERDICT_JE ? LEVEL_ERROR : LEVEL_FAULT;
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

void examining_report(struct examining *examining, struct review *review)
{
    const struct error *underived = &examining->derivation.error;
    review->limit_ns = examining->limit_ns;
    review->limit_derived |= examining->derivation.limit_ns > 0;
    if (underived->kind != ERROR_NONE)
        findings_add(&review->findings, TOPIC_TIMING,
                     underived->kind == ERROR_INPUT || error_means_skip(underived) ? LEVEL_FAULT
                                                                                   : LEVEL_ERROR,
                     "%s", underived->message);

    ARRAY_EACH (hearing, &examining->hearings) {
        const struct error *error = &hearing->task.job.error;
        struct reviewed reviewed = {.program = &hearing->example->program,
                                    .expected =
                                        expectations_describe(&hearing->example->expectations)};
        if (examining->limit_ns == 0)
            skip(&reviewed, hearing, "there is no time limit");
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
    if (examining->limit_ns > 0 && skipped == examining->package->materials.examples.count)
        findings_add(&review->findings, TOPIC_TIMING, LEVEL_WARNING,
                     "no submission was judged, so nothing shows that it can be solved in time");
}
