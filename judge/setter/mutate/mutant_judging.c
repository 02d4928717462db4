/* A mutant is built, then run on the light cases under a short limit, then on the rest under the
 * real one. */
#include "setter/mutate/mutant_judging.h"

#include <inttypes.h>
#include <sys/param.h>

#include "base/clock.h"
#include "cache/cache.h"
#include "engine/pool/capacity.h"

#define LEAST_SHORT_LIMIT_NS (100 * NS_PER_MS)

enum {
    LIGHT_FACTOR = 25, /* the reference does a light case this many times within the short limit */
    RUNS_FOR_EACH_CORE = 4,
};

/* What follows from the run's program without running it. */
static enum mutant_status known_mutant_status(const struct mutant_run *run)
{
    static const enum mutant_status stored[] = {MUTANT_STATUS_SURVIVED, MUTANT_STATUS_KILLED,
                                                MUTANT_STATUS_TIMED_OUT};
    const struct mutant_judging *judging = run->judging;
    if (run->program == 0)
        return MUTANT_STATUS_NOT_COMPILED;
    if (run->program == judging->reference.program)
        return MUTANT_STATUS_SAME_AS_REFERENCE;
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        if (mutant_status_cache_has(&judging->statuses, run->program, stored[i]))
            return stored[i] == MUTANT_STATUS_TIMED_OUT && judging->patient ? MUTANT_STATUS_OPEN
                                                                            : stored[i];
    }
    return MUTANT_STATUS_OPEN;
}

static int build_program(struct mutant_run *run, struct worker *worker,
                         const struct program *program, struct error *error)
{
    if (build_init(&run->build, worker, run->judging->problem, program, ROLE_SUBMISSION,
                   VARIANT_RELEASE, error) < 0)
        return -1;
    return mutant_status_cache_mark_build(&run->build, &run->program, error);
}

static int prepare_mutant(struct job *job, struct worker *worker, struct error *error)
{
    struct mutant_run *run = (struct mutant_run *)job;
    const struct mutant_status_cache *statuses = &run->judging->statuses;
    if (mutant_status_cache_find_program(statuses, run->mutant, &run->program))
        run->status = known_mutant_status(run);
    if (run->status != MUTANT_STATUS_OPEN)
        return 0;
    if (mutant_write(run->mutant, run->judging->set, error) < 0 ||
        build_program(run, worker, &run->mutant->program, error) < 0)
        return -1;
    if (run->build.folder.path) /* or else the compiler passed a limit, which it may not again */
        mutant_status_cache_store_program(statuses, run->mutant, run->program);
    run->status = known_mutant_status(run);
    return 0;
}

static void submit(struct mutant_run *run, struct job job)
{
    job_release(&run->job);
    run->job = job;
    run->job.skips_checks = true;
    engine_submit(run->judging->setup->engine, &run->job);
}

static void after_preparing(struct job *job);

static void start_next(struct mutant_judging *judging)
{
    if (judging->started < judging->runs.count && !stop_requested(judging->setup->stop))
        submit(&judging->runs.items[judging->started++],
               (struct job){.task = prepare_mutant, .on_done = after_preparing});
}

/* A process that another worker is just starting holds every lock of ours for a moment, and the
 * build then stays. So its key is kept for a second try at the end. */
static void dismiss(struct mutant_run *run)
{
    const struct digest key = run->build.key;
    build_release(&run->build);
    run->build.key = key;
    if (*key.hex)
        cache_discard_folder(engine_cache(run->judging->setup->engine), &key);
    mutant_erase(run->mutant);
}

static void settle(struct mutant_run *run, enum mutant_status status)
{
    struct mutant_judging *judging = run->judging;
    run->status = status;
    if (status != MUTANT_STATUS_ERROR) {
        job_release(&run->job);
        run->job = (struct job){0};
    }
    if (status != MUTANT_STATUS_SURVIVED)
        dismiss(run);
    progress_count(judging->setup->progress, "mutants", ++judging->settled, judging->runs.count, 0);
    start_next(judging);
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
    const struct job *job = &run->job;
    const struct result *best = &run->judging->reference.job.result;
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

static void after_judging(struct job *job);

static void judge(struct mutant_run *run, const bool *chosen, int64_t cpu_ns)
{
    if (stop_requested(run->judging->setup->stop))
        return;
    struct job job = {.problem = run->judging->problem,
                      .every_group_stops = true,
                      .submission = &run->mutant->program,
                      .limits = run->judging->setup->limits,
                      .chosen = chosen,
                      .on_done = after_judging};
    job.limits.cpu_ns = cpu_ns;
    submit(run, job);
}

static enum mutant_status mutant_status_by(const struct case_result *killer, bool hurried)
{
    if (!killer)
        return MUTANT_STATUS_SURVIVED;
    return hurried && killer->verdict == VERDICT_TLE ? MUTANT_STATUS_TIMED_OUT
                                                     : MUTANT_STATUS_KILLED;
}

static void after_judging(struct job *job)
{
    struct mutant_run *run = (struct mutant_run *)job;
    const struct mutant_judging *judging = run->judging;
    bool hurried = job->limits.cpu_ns < judging->setup->limits.cpu_ns;
    size_t index;
    const struct case_result *killer = find_killer(run, &index);
    enum verdict verdict = job->result.verdict;

    if (verdict == VERDICT_JE || (!killer && verdict != VERDICT_AC)) {
        settle(run, MUTANT_STATUS_ERROR);
    } else if (hurried && !killer && judging->heavy) {
        judge(run, judging->heavy, judging->setup->limits.cpu_ns);
    } else if (hurried && killer && killer->wall_clock) { /* the machine may just be busy */
        judge(run, NULL, judging->setup->limits.cpu_ns);
    } else {
        if (!killer || !(killer->wall_clock || killer->borderline))
            mutant_status_cache_store(&judging->statuses, run->program,
                                      mutant_status_by(killer, hurried), index);
        settle(run, mutant_status_by(killer, hurried));
    }
}

/* The index of the first run that was seen with RUN's program, which may be RUN. */
static size_t claim_program(struct map *programs, const struct mutant_run *run)
{
    AUTO_FREE char *key = xasprintf("%" PRId64, run->program);
    size_t index = (size_t)(run - run->judging->runs.items);
    if (!map_get(programs, key, &index))
        map_put(programs, key, index);
    return index;
}

static bool has_own_program(const struct mutant_run *run)
{
    return run->program != 0 && run->program != run->judging->reference.program;
}

static void after_preparing(struct job *job)
{
    struct mutant_run *run = (struct mutant_run *)job;
    struct mutant_judging *judging = run->judging;
    if (job->error.kind != ERROR_NONE) {
        run->program = 0;
        settle(run, MUTANT_STATUS_ERROR);
    } else if (has_own_program(run) &&
               run != &judging->runs.items[claim_program(&judging->programs, run)]) {
        settle(run, MUTANT_STATUS_SAME_AS_ANOTHER);
    } else if (run->status != MUTANT_STATUS_OPEN) {
        settle(run, run->status);
    } else {
        judge(run, judging->light,
              judging->light ? judging->short_limit_ns : judging->setup->limits.cpu_ns);
    }
}

/* Of the mutants that compile to one program, whichever was built first was judged. The first in
 * the source takes over its status, so that the report does not depend on the workers. */
static void order_twins(struct mutant_judging *judging)
{
    AUTO(map) firsts = {0};
    ARRAY_EACH (run, &judging->runs) {
        if (!has_own_program(run))
            continue;
        struct mutant_run *first = &judging->runs.items[claim_program(&firsts, run)];
        if (first != run && run->status != MUTANT_STATUS_SAME_AS_ANOTHER) {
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
    struct mutant_judging *judging = run->judging;
    const struct program *reference = judging->set->reference;
    if (build_program(run, worker, reference, error) < 0)
        return -1;
    return mutant_status_cache_init(&judging->statuses, worker, judging->problem, reference,
                                    &judging->setup->limits, error);
}

static int judge_reference(struct mutant_judging *judging, struct error *error)
{
    struct mutant_run *run = &judging->reference;
    const struct job *job = &run->job;
    const struct program *reference = judging->set->reference;
    progress_say(judging->setup->progress, "judging %s", reference->name);
    run->judging = judging;
    if (judging->problem->cases.count == 0)
        return error_input(error, "%s has only checks, and mutants are tried on tests",
                           judging->problem->name);
    submit(run, (struct job){.task = prepare_reference});
    engine_finish(judging->setup->engine);
    if (job->error.kind != ERROR_NONE)
        return error_copy(error, &job->error);

    submit(run, (struct job){.problem = judging->problem,
                             .every_group_stops = true,
                             .submission = reference,
                             .limits = judging->setup->limits,
                             .reuse_results = true});
    engine_finish(judging->setup->engine);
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
static void weigh_cases(struct mutant_judging *judging)
{
    const struct result *result = &judging->reference.job.result;
    int64_t fastest_ns = judging->setup->limits.cpu_ns;
    ARRAY_EACH (item, &result->cases)
        fastest_ns = MIN(fastest_ns, item->cpu_ns);
    int64_t limit_ns = MAX(LEAST_SHORT_LIMIT_NS, fastest_ns * 2 * LIGHT_FACTOR);
    if (judging->patient || limit_ns >= judging->setup->limits.cpu_ns)
        return;

    size_t count = result->cases.count;
    bool some_heavy = false;
    judging->short_limit_ns = limit_ns;
    judging->light = xcalloc(count, sizeof *judging->light);
    AUTO_FREE bool *heavy = xcalloc(count, sizeof *heavy);
    for (size_t i = 0; i < count; i++) {
        heavy[i] = result->cases.items[i].cpu_ns * LIGHT_FACTOR > limit_ns;
        judging->light[i] = !heavy[i];
        some_heavy |= heavy[i];
    }
    judging->heavy = some_heavy ? TAKE(heavy) : NULL;
}

int mutant_judging_run(struct mutant_judging *judging, const struct problem *problem,
                       struct error *error)
{
    judging->problem = problem;
    if (judge_reference(judging, error) < 0)
        return -1;
    weigh_cases(judging);

    ARRAY_EACH (mutant, &judging->set->mutants)
        ARRAY_PUSH(&judging->runs, {.judging = judging, .mutant = mutant});
    for (int i = capacity_measure().cores * RUNS_FOR_EACH_CORE; i > 0; i--)
        start_next(judging);
    engine_finish(judging->setup->engine);
    order_twins(judging);
    return 0;
}

void mutant_judging_dismiss_all(struct mutant_judging *judging)
{
    ARRAY_EACH (run, &judging->runs)
        dismiss(run);
}

static void mutant_run_release(struct mutant_run *run)
{
    job_release(&run->job);
    build_release(&run->build);
}

void mutant_judging_release(struct mutant_judging *judging)
{
    ARRAY_EACH (run, &judging->runs)
        mutant_run_release(run);
    mutant_run_release(&judging->reference);
    ARRAY_RELEASE(&judging->runs);
    map_release(&judging->programs);
    mutant_status_cache_release(&judging->statuses);
    free(judging->light);
    free(judging->heavy);
}
