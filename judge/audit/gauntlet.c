/* A mutant is built, then run on the light cases under a short limit, then on the rest under the
 * real one. */
#include "audit/gauntlet.h"

#include <inttypes.h>
#include <sys/param.h>

#include "base/clock.h"
#include "cache/discard.h"
#include "engine/capacity.h"

#define LEAST_SHORT_LIMIT_NS (100 * NS_PER_MS)

enum {
    LIGHT_FACTOR = 25, /* the reference does a light case this many times within the short limit */
    RUNNERS_FOR_EACH_CORE = 4,
};

/* What follows from the runner's program without running it. */
static enum fate known_fate(const struct runner *runner)
{
    static const enum fate stored[] = {FATE_SURVIVED, FATE_KILLED, FATE_TIMED_OUT};
    const struct gauntlet *gauntlet = runner->gauntlet;
    if (runner->program == 0)
        return FATE_NOT_COMPILED;
    if (runner->program == gauntlet->reference.program)
        return FATE_SAME_AS_REFERENCE;
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        if (dossier_has_fate(&gauntlet->dossier, runner->program, stored[i]))
            return stored[i] == FATE_TIMED_OUT && gauntlet->patient ? FATE_OPEN : stored[i];
    }
    return FATE_OPEN;
}

static int build_program(struct runner *runner, struct worker *worker,
                         const struct program *program, struct error *error)
{
    if (build_init(&runner->build, worker, &runner->gauntlet->problem, program, ROLE_SUBMISSION,
                   VARIANT_RELEASE, error) < 0)
        return -1;
    return dossier_mark_build(&runner->build, &runner->program, error);
}

static int prepare_mutant(struct job *job, struct worker *worker, struct error *error)
{
    struct runner *runner = (struct runner *)job;
    const struct dossier *dossier = &runner->gauntlet->dossier;
    if (dossier_find_program(dossier, runner->mutant, &runner->program))
        runner->fate = known_fate(runner);
    if (runner->fate != FATE_OPEN)
        return 0;
    if (mutant_write(runner->mutant, runner->gauntlet->brood, error) < 0 ||
        build_program(runner, worker, &runner->mutant->program, error) < 0)
        return -1;
    if (runner->build.folder.path) /* or else the compiler passed a limit, which it may not again */
        dossier_store_program(dossier, runner->mutant, runner->program);
    runner->fate = known_fate(runner);
    return 0;
}

static void submit(struct runner *runner, struct job job, void (*on_done)(struct task *task))
{
    job_release(&runner->task.job);
    runner->task = (struct task){job, on_done};
    agenda_add(&runner->gauntlet->agenda, &runner->task);
}

static void after_preparing(struct task *task);

static void start_next(struct gauntlet *gauntlet)
{
    if (gauntlet->started < gauntlet->runners.count)
        submit(&gauntlet->runners.items[gauntlet->started++],
               (struct job){.errand = prepare_mutant}, after_preparing);
}

/* A process that another worker is just starting holds every lock of ours for a moment, and the
 * build then stays. So its key is kept for a second try at the end. */
static void dismiss(struct runner *runner)
{
    const struct digest key = runner->build.key;
    build_release(&runner->build);
    runner->build.key = key;
    if (*key.hex)
        cache_discard_folder(engine_cache(runner->gauntlet->engine), &key);
    mutant_erase(runner->mutant);
}

static void settle(struct runner *runner, enum fate fate)
{
    struct gauntlet *gauntlet = runner->gauntlet;
    runner->fate = fate;
    if (fate != FATE_ERROR) {
        job_release(&runner->task.job);
        runner->task.job = (struct job){0};
    }
    if (fate != FATE_SURVIVED)
        dismiss(runner);
    progress_count(gauntlet->progress, "mutants", ++gauntlet->settled, gauntlet->runners.count, 0);
    start_next(gauntlet);
}

static bool scores_worse(const struct problem *problem, struct award award, struct award best)
{
    if (award.kind == AWARD_MULTIPLIER && best.kind == AWARD_NONE)
        return award.value < 1;
    if (award.kind == AWARD_NONE || award.kind != best.kind)
        return false;
    return problem->lower_is_better ? award.value > best.value : award.value < best.value;
}

/* The first case that the runner's job failed, or scored worse on than the reference; or null. */
static const struct case_result *find_killer(const struct runner *runner, size_t *index)
{
    const struct job *job = &runner->task.job;
    const struct result *best = &runner->gauntlet->reference.task.job.result;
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

static void judge(struct runner *runner, const bool *chosen, int64_t cpu_ns)
{
    struct job job = {.problem = &runner->gauntlet->problem,
                      .submission = &runner->mutant->program,
                      .limits = runner->gauntlet->limits,
                      .chosen = chosen};
    job.limits.cpu_ns = cpu_ns;
    submit(runner, job, after_judging);
}

static enum fate fate_by(const struct case_result *killer, bool hurried)
{
    if (!killer)
        return FATE_SURVIVED;
    return hurried && killer->verdict == VERDICT_TLE ? FATE_TIMED_OUT : FATE_KILLED;
}

static void after_judging(struct task *task)
{
    struct runner *runner = (struct runner *)task;
    const struct gauntlet *gauntlet = runner->gauntlet;
    bool hurried = task->job.limits.cpu_ns < gauntlet->limits.cpu_ns;
    size_t index;
    const struct case_result *killer = find_killer(runner, &index);
    enum verdict verdict = task->job.result.verdict;

    if (verdict == VERDICT_JE || (!killer && verdict != VERDICT_AC)) {
        settle(runner, FATE_ERROR);
    } else if (hurried && !killer && gauntlet->heavy) {
        judge(runner, gauntlet->heavy, gauntlet->limits.cpu_ns);
    } else if (hurried && killer && killer->wall_clock) { /* the machine may just be busy */
        judge(runner, NULL, gauntlet->limits.cpu_ns);
    } else {
        if (!killer || !(killer->wall_clock || killer->borderline))
            dossier_store_fate(&gauntlet->dossier, runner->program, fate_by(killer, hurried),
                               index);
        settle(runner, fate_by(killer, hurried));
    }
}

/* The index of the first runner that was seen with RUNNER's program, which may be RUNNER. */
static size_t claim_program(struct map *programs, const struct runner *runner)
{
    AUTO_FREE char *key = xasprintf("%" PRId64, runner->program);
    size_t index = (size_t)(runner - runner->gauntlet->runners.items);
    if (!map_get(programs, key, &index))
        map_put(programs, key, index);
    return index;
}

static bool has_own_program(const struct runner *runner)
{
    return runner->program != 0 && runner->program != runner->gauntlet->reference.program;
}

static void after_preparing(struct task *task)
{
    struct runner *runner = (struct runner *)task;
    struct gauntlet *gauntlet = runner->gauntlet;
    if (task->job.error.kind != ERROR_NONE) {
        runner->program = 0;
        settle(runner, FATE_ERROR);
    } else if (has_own_program(runner) &&
               runner != &gauntlet->runners.items[claim_program(&gauntlet->programs, runner)]) {
        settle(runner, FATE_SAME_AS_ANOTHER);
    } else if (runner->fate != FATE_OPEN) {
        settle(runner, runner->fate);
    } else {
        judge(runner, gauntlet->light,
              gauntlet->light ? gauntlet->short_limit_ns : gauntlet->limits.cpu_ns);
    }
}

/* Of the mutants that compile to one program, whichever was built first was judged. The first in
 * the source takes over its fate, so that the report does not depend on the workers. */
static void order_twins(struct gauntlet *gauntlet)
{
    AUTO(map) firsts = {0};
    ARRAY_EACH (runner, &gauntlet->runners) {
        if (!has_own_program(runner))
            continue;
        struct runner *first = &gauntlet->runners.items[claim_program(&firsts, runner)];
        if (first != runner && runner->fate != FATE_SAME_AS_ANOTHER) {
            struct mutant *named = first->mutant;
            const struct runner judged = *runner;
            *runner = *first;
            *first = judged;
            runner->mutant = judged.mutant;
            first->mutant = named;
        }
    }
}

static int prepare_reference(struct job *job, struct worker *worker, struct error *error)
{
    struct runner *runner = (struct runner *)job;
    struct gauntlet *gauntlet = runner->gauntlet;
    const struct program *reference = gauntlet->brood->reference;
    if (build_program(runner, worker, reference, error) < 0)
        return -1;
    return dossier_init(&gauntlet->dossier, worker, &gauntlet->problem, reference,
                        &gauntlet->limits, error);
}

static int judge_reference(struct gauntlet *gauntlet, struct error *error)
{
    struct runner *runner = &gauntlet->reference;
    const struct job *job = &runner->task.job;
    const struct program *reference = gauntlet->brood->reference;
    progress_say(gauntlet->progress, "judging %s", reference->name);
    runner->gauntlet = gauntlet;
    submit(runner, (struct job){.errand = prepare_reference}, NULL);
    agenda_finish(&gauntlet->agenda, "");
    if (job->error.kind != ERROR_NONE)
        return error_copy(error, &job->error);

    submit(runner,
           (struct job){.problem = &gauntlet->problem,
                        .submission = reference,
                        .limits = gauntlet->limits,
                        .reuse_results = true},
           NULL);
    agenda_finish(&gauntlet->agenda, "");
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
static void weigh_cases(struct gauntlet *gauntlet)
{
    const struct result *result = &gauntlet->reference.task.job.result;
    int64_t fastest_ns = gauntlet->limits.cpu_ns;
    ARRAY_EACH (item, &result->cases)
        fastest_ns = MIN(fastest_ns, item->cpu_ns);
    int64_t limit_ns = MAX(LEAST_SHORT_LIMIT_NS, fastest_ns * 2 * LIGHT_FACTOR);
    if (gauntlet->patient || limit_ns >= gauntlet->limits.cpu_ns)
        return;

    size_t count = result->cases.count;
    bool some_heavy = false;
    gauntlet->short_limit_ns = limit_ns;
    gauntlet->light = xcalloc(count, sizeof *gauntlet->light);
    AUTO_FREE bool *heavy = xcalloc(count, sizeof *heavy);
    for (size_t i = 0; i < count; i++) {
        heavy[i] = result->cases.items[i].cpu_ns * LIGHT_FACTOR > limit_ns;
        gauntlet->light[i] = !heavy[i];
        some_heavy |= heavy[i];
    }
    gauntlet->heavy = some_heavy ? TAKE(heavy) : NULL;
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

int gauntlet_run(struct gauntlet *gauntlet, const struct problem *problem, struct error *error)
{
    gauntlet->agenda.engine = gauntlet->engine;
    stop_at_first_failure(&gauntlet->problem, problem);
    if (judge_reference(gauntlet, error) < 0)
        return -1;
    weigh_cases(gauntlet);

    ARRAY_EACH (mutant, &gauntlet->brood->mutants)
        ARRAY_PUSH(&gauntlet->runners, {.gauntlet = gauntlet, .mutant = mutant});
    for (int i = capacity_measure().cores * RUNNERS_FOR_EACH_CORE; i > 0; i--)
        start_next(gauntlet);
    agenda_finish(&gauntlet->agenda, "");
    order_twins(gauntlet);
    return 0;
}

void gauntlet_dismiss_all(struct gauntlet *gauntlet)
{
    ARRAY_EACH (runner, &gauntlet->runners)
        dismiss(runner);
}

static void runner_release(struct runner *runner)
{
    job_release(&runner->task.job);
    build_release(&runner->build);
}

void gauntlet_release(struct gauntlet *gauntlet)
{
    ARRAY_EACH (runner, &gauntlet->runners)
        runner_release(runner);
    runner_release(&gauntlet->reference);
    ARRAY_RELEASE(&gauntlet->runners);
    ARRAY_RELEASE(&gauntlet->problem.groups);
    map_release(&gauntlet->programs);
    dossier_release(&gauntlet->dossier);
    free(gauntlet->light);
    free(gauntlet->heavy);
}
