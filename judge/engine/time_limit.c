/* Times the examples that bound the limit from below, under a limit that is only a backstop. */
#include "engine/time_limit.h"

#include <sys/param.h>

#include "base/clock.h"
#include "base/text.h"
#include "engine/fingerprint.h"
#include "engine/pypy_retry.h"
#include "engine/run/launch.h"
#include "model/quantity.h"

#define BACKSTOP_NS (60 * NS_PER_SECOND)

struct timed_example {
    struct job job;
    const struct example *example;
    bool *chosen; /* null if every case bounds the limit */

    /* One that CPython cannot finish within the backstop is timed under PyPy, if that is here. */
    struct job retiming;
    struct program for_pypy;
};

int64_t time_limit_plain_ns(const struct case_result *item, const struct result *result,
                            int64_t limit_ns)
{
    return llround((double)item->cpu_ns * ((double)limit_ns / (double)result->limits.cpu_ns));
}

/* Marks the cases whose times bound the limit, and counts them. */
static size_t choose_cases(const struct problem *problem, const struct example *example,
                           bool *chosen)
{
    size_t count = 0;
    for (size_t i = 0; i < problem->cases.count; i++) {
        ARRAY_EACH (rule, &example->expectations.rules)
            chosen[i] |=
                rule->lower_bound && expectation_covers(rule, problem->cases.items[i].name);
        count += chosen[i];
    }
    return count;
}

static int consider(struct derivation *derivation, const struct example *example,
                    struct worker *worker, struct hasher *key, struct error *error)
{
    const struct problem *problem = derivation->package->problem;
    AUTO_FREE bool *chosen = xcalloc(problem->cases.count + 1, sizeof *chosen);
    size_t count = choose_cases(problem, example, chosen);
    if (count == 0)
        return 0;

    struct fingerprint print = fingerprint_begin(worker, problem, "example");
    print.stamps = &derivation->stamps;
    fingerprint_program(&print, &example->program, ROLE_SUBMISSION);
    hasher_add(print.hasher, chosen, problem->cases.count * sizeof *chosen);
    struct digest digest;
    if (fingerprint_finish(&print, &digest, error) < 0) {
        if (error->kind == ERROR_SYSTEM && !error_means_skip(error))
            return -1;
        strlist_addf(&derivation->left_out, "%s: %s", example->program.name, error->message);
        error_release(error);
        return 0;
    }
    hasher_add_text(key, digest.hex);
    hasher_add_integer(key, expectations_need_all_cases(&example->expectations));
    ARRAY_PUSH(&derivation->timed,
               {.example = example, .chosen = count < problem->cases.count ? TAKE(chosen) : NULL});
    return 0;
}

/* The judge's own digest is left out, so that an upgrade does not move a limit. */
static int survey(struct job *job, struct worker *worker, struct error *error)
{
    struct derivation *derivation = job->context;
    const struct problem *problem = derivation->package->problem;
    struct fingerprint print = fingerprint_begin(worker, problem, "slowest example");
    print.stamps = &derivation->stamps;
    ARRAY_EACH (example, &derivation->package->materials.examples) {
        if (consider(derivation, example, worker, print.hasher, &print.error) < 0)
            break;
    }
    fingerprint_problem(&print, PARTS_OF_JUDGING | PART_LIMITS | PARTS_OF_A_CASE);
    return fingerprint_finish(&print, &derivation->key, error);
}

static void set_limit(struct derivation *derivation, int64_t slowest_ns)
{
    const struct time_rules *rules = &derivation->package->materials.time_rules;
    derivation->limit_ns =
        MIN(time_rules_limit_ns(rules, slowest_ns), LIMIT_MOST_SECONDS * NS_PER_SECOND);
    AUTO(buffer) note = {0};
    buffer_printf(&note,
                  "the time limit of %g s was derived: the slowest example took %s, times %g, "
                  "rounded up to a multiple of %g s",
                  ns_to_seconds(derivation->limit_ns), quantity_time(slowest_ns).text,
                  rules->accepted_to_limit, ns_to_seconds(rules->resolution_ns));
    size_t others = derivation->left_out.count;
    if (others > 0)
        buffer_printf(&note, "; %zu example%s cannot run here", others, text_plural(others));
    strlist_add(&derivation->package->problem->notes, note.data);
}

/* An example that went wrong may have stopped short of the slow cases, so its time counts but is
 * not enough to go by. */
static bool went_well(const struct timed_example *timed, struct strlist *reasons)
{
    const struct result *result = &timed->job.result;
    AUTO(strlist) warnings = {0};
    if (!timed->chosen || result->cases.count == 0)
        return expectations_check(&timed->example->expectations, result, reasons, &warnings);
    ARRAY_EACH (item, &result->cases) {
        if (item->verdict == VERDICT_TLE)
            strlist_addf(reasons, "%s %s", item->name, item->message);
    }
    return reasons->count == 0;
}

static int64_t slowest_case_ns(const struct result *result)
{
    int64_t slowest_ns = 0;
    ARRAY_EACH (item, &result->cases) {
        if (item->verdict != VERDICT_TLE)
            slowest_ns = MAX(slowest_ns, time_limit_plain_ns(item, result, BACKSTOP_NS));
    }
    return slowest_ns;
}

static bool cpython_raised_limit(const struct derivation *derivation)
{
    const struct time_rules *rules = &derivation->package->materials.time_rules;
    int64_t cpython_ns = 0;
    int64_t others_ns = 0;
    ARRAY_EACH (timed, &derivation->timed) {
        const struct result *result = &timed->job.result;
        int64_t *slowest_ns =
            pypy_is_cpython(derivation->engine, result) ? &cpython_ns : &others_ns;
        *slowest_ns = MAX(*slowest_ns, slowest_case_ns(result));
    }
    return time_rules_limit_ns(rules, cpython_ns) > time_rules_limit_ns(rules, others_ns);
}

static int find_slowest(const struct derivation *derivation, int64_t *slowest_ns,
                        struct error *error)
{
    AUTO(strlist) excuses = {0};
    bool sound = false;
    *slowest_ns = 0;
    ARRAY_EACH (timed, &derivation->timed) {
        const struct result *result = &timed->job.result;
        AUTO(strlist) reasons = {0};
        if (error_is_cancel(&timed->job.error))
            return error_copy(error, &timed->job.error);
        if (result->verdict == VERDICT_JE)
            return error_system(error, "%s: %s", result->submission, result->message);
        if (went_well(timed, &reasons))
            sound = true;
        else
            strlist_addf(&excuses, "%s: %s", result->submission, reasons.items[0]);
        *slowest_ns = MAX(*slowest_ns, slowest_case_ns(result));
    }
    if (sound)
        return 0;
    strlist_add_all(&excuses, &derivation->left_out);
    strlist_add(&excuses, "it has no accepted submission");
    return error_input(error, "%s", excuses.items[0]);
}

static void conclude(struct derivation *derivation)
{
    struct cache *cache = engine_cache(derivation->engine);
    struct error *error = &derivation->error;
    int64_t *slowest_ns = &derivation->slowest_ns;

    /* Another judge may have timed it meanwhile, and both should have one limit. */
    bool is_known =
        derivation->was_cached || cache_find_number(cache, &derivation->key, slowest_ns);
    if (error->kind == ERROR_NONE && !is_known &&
        find_slowest(derivation, slowest_ns, error) == 0 &&
        !stamps_find_change(&derivation->stamps))
        cache_store_number(cache, &derivation->key, *slowest_ns);
    if (error->kind == ERROR_NONE)
        set_limit(derivation, *slowest_ns);
    else
        error_add_context(error, "%s states no time limit, and none can be derived (-t gives one)",
                          derivation->package->problem->name);
    derivation->raised_by_cpython = cpython_raised_limit(derivation);
    if (derivation->on_done)
        derivation->on_done(derivation);
}

static void count_done(struct derivation *derivation)
{
    if (--derivation->pending == 0)
        conclude(derivation);
}

static void after_retiming(struct job *job)
{
    struct timed_example *timed = job->context;
    struct job *first = &timed->job;
    if (error_is_cancel(&job->error)) {
        error_copy(&first->error, &job->error);
    } else if (job->error.kind == ERROR_NONE && job->result.verdict != VERDICT_CE) {
        result_release(&first->result);
        first->result = job->result;
        job->result = (struct result){0};
    }
    count_done(first->context);
}

static void after_example(struct job *job)
{
    struct timed_example *timed = (struct timed_example *)job;
    struct derivation *derivation = job->context;
    if (!pypy_may_help(derivation->engine, &job->result)) {
        count_done(derivation);
        return;
    }
    timed->for_pypy = pypy_program(derivation->engine, job);
    timed->retiming = job_like(job, &timed->for_pypy, timed);
    timed->retiming.on_done = after_retiming;
    engine_submit(derivation->engine, &timed->retiming);
}

static void time_example(struct derivation *derivation, struct timed_example *timed)
{
    timed->job = (struct job){
        .problem = derivation->package->problem,
        .submission = &timed->example->program,
        .limits = derivation->package->problem->limits,
        .chosen = timed->chosen,
        .all = expectations_need_all_cases(&timed->example->expectations),
        .reuse_results = true,
        .needs_plain_times = true,
        .on_done = after_example,
        .context = derivation,
    };
    timed->job.limits.cpu_ns = BACKSTOP_NS;
    derivation->pending++;
    engine_submit(derivation->engine, &timed->job);
}

static void after_survey(struct job *job)
{
    struct derivation *derivation = job->context;
    struct cache *cache = engine_cache(derivation->engine);
    derivation->was_cached = cache_find_number(cache, &derivation->key, &derivation->slowest_ns);
    if (job->error.kind != ERROR_NONE) {
        error_copy(&derivation->error, &job->error);
    } else if (derivation->wants_results || !derivation->was_cached) {
        ARRAY_EACH (timed, &derivation->timed)
            time_example(derivation, timed);
    }
    if (derivation->pending == 0)
        conclude(derivation);
}

void derivation_start(struct derivation *derivation)
{
    derivation->survey =
        (struct job){.task = survey, .on_done = after_survey, .context = derivation};
    engine_submit(derivation->engine, &derivation->survey);
}

void derivation_release(struct derivation *derivation)
{
    ARRAY_EACH (timed, &derivation->timed) {
        job_release(&timed->job);
        job_release(&timed->retiming);
        free(timed->chosen);
    }
    ARRAY_RELEASE(&derivation->timed);
    job_release(&derivation->survey);
    stamps_release(&derivation->stamps);
    strlist_release(&derivation->left_out);
    error_release(&derivation->error);
}

static bool fits(const struct result *result, const struct allowance *allowance)
{
    ARRAY_EACH (item, &result->cases) {
        if (item->verdict == VERDICT_TLE || item->cpu_ns > allowance->limits.cpu_ns ||
            item->wall_ns > allowance_wall_ns(allowance))
            return false;
    }
    return result->cases.count > 0;
}

bool derivation_take(struct derivation *derivation, const struct example *example,
                     struct result *result)
{
    ARRAY_EACH (timed, &derivation->timed) {
        struct result *found = &timed->job.result;
        if (timed->example != example || timed->chosen || timed->retiming.on_done)
            continue;
        double language_factor = (double)found->limits.cpu_ns / (double)BACKSTOP_NS;
        struct allowance allowance = {.limits = found->limits};
        allowance.limits.cpu_ns = llround((double)derivation->limit_ns * language_factor);
        if (!fits(found, &allowance))
            return false;
        *result = *found;
        *found = (struct result){0};
        result->limits = allowance.limits;
        strlist_add(&result->notes, *ARRAY_LAST(&derivation->package->problem->notes));
        return true;
    }
    return false;
}

/* A package that was loaded only for judging has no examples yet. */
static int load_examples(struct package *package, struct error *error)
{
    if (package->materials.examples.count > 0)
        return 0;
    AUTO(package) full = {0};
    if (package_load_for(&full, package->problem->path, PURPOSE_FULL, error) < 0)
        return -1;
    materials_release(&package->materials);
    package->materials = full.materials;
    full.materials = (struct materials){0};
    return 0;
}

int time_limit_settle(struct engine *engine, struct package *package, struct limits *limits,
                      struct error *error)
{
    if (limits->cpu_ns > 0)
        return 0;
    if (load_examples(package, error) < 0)
        return -1;
    AUTO(derivation) derivation = {.engine = engine, .package = package};
    derivation_start(&derivation);
    engine_finish(engine);
    limits->cpu_ns = derivation.limit_ns;
    return limits->cpu_ns > 0 ? 0 : error_copy(error, &derivation.error);
}
