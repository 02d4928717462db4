/* A mutant is built, then run on the light cases under a short limit, then on the rest under the
 * real one. */
#include "mutation/killing.h"

#include <inttypes.h>
#include <sys/param.h>

#include "base/clock.h"
#include "cache/cache.h"
#include "engine/capacity.h"

#define LEAST_SHORT_LIMIT_NS (100 * NS_PER_MS)

enum {
    LIGHT_FACTOR = 25, /* the reference does a light case this many times within the short limit */
    RUNS_FOR_EACH_CORE = 4,
};

/* What follows from the run's program without running it. */
static enum fate known_fate(const struct mutant_run *run)
{
    static const enum fate stored[] = {FATE_SURVIVED, FATE_KILLED, FATE_TIMED_OUT};
    const struct killing *killing = run->killing;
    if (run->program == 0)
        return FATE_NOT_COMPILED;
    if (run->program == killing->reference.program)
        return FATE_SAME_AS_REFERENCE;
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        if (fate_cache_has_fate(&killing->fates, run->program, stored[i]))
            return stored[i] == FATE_TIMED_OUT && killing->patient ? FATE_OPEN : stored[i];
    }
    return FATE_OPEN;
}

static int build_program(struct mutant_run *run, struct worker *worker,
                         const struct program *program, struct error *error)
{
    if (build_init(&run->build, worker, &run->killing->problem, program, ROLE_SUBMISSION,
                   VARIANT_RELEASE, error) < 0)
        return -1;
    return fate_cache_mark_build(&run->build, &run->program, error);
}

static int prepare_mutant(struct job *job, struct worker *worker, struct error *error)
{
    struct mutant_run *run = (struct mutant_run *)job;
    const struct fate_cache *fates = &run->killing->fates;
    if (fate_cache_find_program(fates, run->mutant, &run->program))
        run->fate = known_fate(run);
    if (run->fate != FATE_OPEN)
        return 0;
    if (mutant_write(run->mutant, run->killing->set, error) < 0 ||
        build_program(run, worker, &run->mutant->program, error) < 0)
        return -1;
    if (run->build.folder.path) /* or else the compiler passed a limit, which it may not again */
        fate_cache_store_program(fates, run->mutant, run->program);
    run->fate = known_fate(run);
    return 0;
}

static void submit(struct mutant_run *run, struct job job, void (*on_done)(struct task *task))
{
    job_release(&run->task.job);
    run->task = (struct task){job, on_done};
    agenda_add(&run->killing->agenda, &run->task);
}

static void after_preparing(struct task *task);

static void start_next(struct killing *killing)
{
    if (killing->started < killing->runs.count && !stop_requested(killing->setting->stop))
        submit(&killing->runs.items[killing->started++], (struct job){.errand = prepare_mutant},
               after_preparing);
}

/* A process that another worker is just starting holds every lock of ours for a moment, and the
 * build then stays. So its key is kept for a second try at the end. */
static void dismiss(struct mutant_run *run)
{
    const struct digest key = run->build.key;
    build_release(&run->build);
    run->build.key = key;
    if (*key.hex)
        cache_discard_folder(engine_cache(run->killing->setting->engine), &key);
    mutant_erase(run->mutant);
}

static void settle(struct mutant_run *run, enum fate fate)
{
    struct killing *killing = run->killing;
    run->fate = fate;
    if (fate != FATE_ERROR) {
        job_release(&run->task.job);
        run->task.job = (struct job){0};
    }
    if (fate != FATE_SURVIVED)
        dismiss(run);
    progress_count(killing->setting->progress, "mutants", ++killing->settled, killing->runs.count,
                   0);
    start_next(killing);
}

static bool scores_worse(const struct problem *problem, struct award award, struct award best)
{
    if (award.kind == AWARD_MULTIPLIER && best.kind == AWARD_NONE)
        return award.value < 1;
    if (award.kind == AWARD_NONE || award.kind != best.kind)
        return false;
    return problem->lower_is_better ? award.value > best.value : award.value < best.value;
}

/* The first case that the run's job failed, or scored worse on than the reference; or null.
 */
static const struct case_result *find_killer(const struct mutant_run *run, size_t *index)
{
    const struct job *job = &run->task.job;
    const struct result *best = &run->killing->reference.task.job.result;
    *index = 0;
    ARRAY_EACH (item, &job->result.cases) {
        while (job->chosen && !job->chosen[*index])
            ++*index;
        if (item->verdict != VERDICT_AC ||
            scores_worse(job->problem, item->award, best->cases.items[*index].award))
            return item;
        ++*index;
    }
    return NULL;
}

static void after_judging(struct task *task);

static void judge(struct mutant_run *run, const bool *chosen, int64_t cpu_ns)
{
    if (stop_requested(run->killing->setting->stop))
        return;
    struct job job = {.problem = &run->killing->problem,
                      .submission = &run->mutant->program,
                      .limits = run->killing->setting->limits,
                      .chosen = chosen};
    job.limits.cpu_ns = cpu_ns;
    submit(run, job, after_judging);
}

static enum fate fate_by(const struct case_result *killer, bool hurried)
{
    if (!killer)
        return FATE_SURVIVED;
    return hurried && killer->verdict == VERDICT_TLE ? FATE_TIMED_OUT : FATE_KILLED;
}

static void after_judging(struct task *task)
{
    struct mutant_run *run = (struct mutant_run *)task;
    const struct killing *killing = run->killing;
    bool hurried = task->job.limits.cpu_ns < killing->setting->limits.cpu_ns;
    size_t index;
    const struct case_result *killer = find_killer(run, &index);
    enum verdict verdict = task->job.result.verdict;

    if (verdict == VERDICT_JE || (!killer && verdict != VERDICT_AC)) {
        settle(run, FATE_ERROR);
    } else if (hurried && !killer && killing->heavy) {
        judge(run, killing->heavy, killing->setting->limits.cpu_ns);
    } else if (hurried && killer && killer->wall_clock) { /* the machine may just be busy */
        judge(run, NULL, killing->setting->limits.cpu_ns);
    } else {
        if (!killer || !(killer->wall_clock || killer->borderline))
            fate_cache_store_fate(&killing->fates, run->program, fate_by(killer, hurried), index);
        settle(run, fate_by(killer, hurried));
    }
}

/* The index of the first run that was seen with RUN's program, which may be RUN. */
static size_t claim_program(struct map *programs, const struct mutant_run *run)
{
    AUTO_FREE char *key = xasprintf("%" PRId64, run->program);
    size_t index = (size_t)(run - run->killing->runs.items);
    if (!map_get(programs, key, &index))
        map_put(programs, key, index);
    return index;
}

static bool has_own_program(const struct mutant_run *run)
{
    return run->program != 0 && run->program != run->killing->reference.program;
}

static void after_preparing(struct task *task)
{
    struct mutant_run *run = (struct mutant_run *)task;
    struct killing *killing = run->killing;
    if (task->job.error.kind != ERROR_NONE) {
        run->program = 0;
        settle(run, FATE_ERROR);
    } else if (has_own_program(run) &&
               run != &killing->runs.items[claim_program(&killing->programs, run)]) {
        settle(run, FATE_SAME_AS_ANOTHER);
    } else if (run->fate != FATE_OPEN) {
        settle(run, run->fate);
    } else {
        judge(run, killing->light,
              killing->light ? killing->short_limit_ns : killing->setting->limits.cpu_ns);
    }
}

/* Of the mutants that compile to one program, whichever was built first was judged. The first in
 * the source takes over its fate, so that the report does not depend on the workers. */
static void order_twins(struct killing *killing)
{
    AUTO(map) firsts = {0};
    ARRAY_EACH (run, &killing->runs) {
        if (!has_own_program(run))
            continue;
        struct mutant_run *first = &killing->runs.items[claim_program(&firsts, run)];
        if (first != run && run->fate != FATE_SAME_AS_ANOTHER) {
            struct mutant *named = first->mutant;
            const struct mutant_run judged = *run;
            *run = *first;
            *first = judged;
            run->mutant = judged.mutant;
            first->mutant = named;
        }
    }
}

static int prepare_reference(struct job *job, struct worker *worker, struct error *error)
{
    struct mutant_run *run = (struct mutant_run *)job;
    struct killing *killing = run->killing;
    const struct program *reference = killing->set->reference;
    if (build_program(run, worker, reference, error) < 0)
        return -1;
    return fate_cache_init(&killing->fates, worker, &killing->problem, reference,
                           &killing->setting->limits, error);
}

static int judge_reference(struct killing *killing, struct error *error)
{
    struct mutant_run *run = &killing->reference;
    const struct job *job = &run->task.job;
    const struct program *reference = killing->set->reference;
    progress_say(killing->setting->progress, "judging %s", reference->name);
    run->killing = killing;
    submit(run, (struct job){.errand = prepare_reference}, NULL);
    agenda_finish(&killing->agenda, "");
    if (job->error.kind != ERROR_NONE)
        return error_copy(error, &job->error);

    submit(run,
           (struct job){.problem = &killing->problem,
                        .submission = reference,
                        .limits = killing->setting->limits,
                        .reuse_results = true},
           NULL);
    agenda_finish(&killing->agenda, "");
    if (job->result.verdict == VERDICT_JE)
        return error_system(error, "%s: %s", reference->name, job->result.message);
    if (job->result.verdict != VERDICT_AC)
        return error_input(error,
                           "the reference %s fails the tests itself, so no mutant was "
                           "tried: %s, %s",
                           reference->name, verdict_code(job->result.verdict), job->result.message);
    return 0;
}

/* An endless loop shows on any case that reaches it, so the cases that cost the reference next to
 * nothing go first, under a limit that is short but still many times what they need. */
static void weigh_cases(struct killing *killing)
{
    const struct result *result = &killing->reference.task.job.result;
    int64_t fastest_ns = killing->setting->limits.cpu_ns;
    ARRAY_EACH (item, &result->cases)
        fastest_ns = MIN(fastest_ns, item->cpu_ns);
    int64_t limit_ns = MAX(LEAST_SHORT_LIMIT_NS, fastest_ns * 2 * LIGHT_FACTOR);
    if (killing->patient || limit_ns >= killing->setting->limits.cpu_ns)
        return;

    size_t count = result->cases.count;
    bool some_heavy = false;
    killing->short_limit_ns = limit_ns;
    killing->light = xcalloc(count, sizeof *killing->light);
    AUTO_FREE bool *heavy = xcalloc(count, sizeof *heavy);
    for (size_t i = 0; i < count; i++) {
        heavy[i] = result->cases.items[i].cpu_ns * LIGHT_FACTOR > limit_ns;
        killing->light[i] = !heavy[i];
        some_heavy |= heavy[i];
    }
    killing->heavy = some_heavy ? TAKE(heavy) : NULL;
}

static void stop_at_first_failure(struct problem *strict, const struct problem *problem)
{
    *strict = *problem;
    strict->groups = (__typeof__(strict->groups)){0};
    ARRAY_EACH (group, &problem->groups) {
        ARRAY_PUSH(&strict->groups, *group);
        ARRAY_LAST(&strict->groups)->stop_on_reject = true;
    }
}

int killing_run(struct killing *killing, const struct problem *problem, struct error *error)
{
    killing->agenda.engine = killing->setting->engine;
    stop_at_first_failure(&killing->problem, problem);
    if (judge_reference(killing, error) < 0)
        return -1;
    weigh_cases(killing);

    ARRAY_EACH (mutant, &killing->set->mutants)
        ARRAY_PUSH(&killing->runs, {.killing = killing, .mutant = mutant});
    for (int i = capacity_measure().cores * RUNS_FOR_EACH_CORE; i > 0; i--)
        start_next(killing);
    agenda_finish(&killing->agenda, "");
    order_twins(killing);
    return 0;
}

void killing_dismiss_all(struct killing *killing)
{
    ARRAY_EACH (run, &killing->runs)
        dismiss(run);
}

static void mutant_run_release(struct mutant_run *run)
{
    job_release(&run->task.job);
    build_release(&run->build);
}

void killing_release(struct killing *killing)
{
    ARRAY_EACH (run, &killing->runs)
        mutant_run_release(run);
    mutant_run_release(&killing->reference);
    ARRAY_RELEASE(&killing->runs);
    ARRAY_RELEASE(&killing->problem.groups);
    map_release(&killing->programs);
    fate_cache_release(&killing->fates);
    free(killing->light);
    free(killing->heavy);
}
