/* Each probe is a job of its own, so that a run which needs the machine alone can have it between
 * two of them. The jobs that are under way lie in a ring. */
#include "stress/probing.h"

#include <stdatomic.h>

#include "base/clock.h"

enum {
    LEGS_FOR_EACH_WORKER = 4
};

struct leg {
    struct job job;
    struct probe probe;
    bool collected;
};

struct race {
    const struct probing *probing;
    struct leg *ring;
    size_t ring_size;
    size_t submitted;
    size_t taken;
    atomic_size_t needed; /* no probe from this number on need be played */
    bool exhausted;       /* there are no more probes */
    bool ended;
    bool skipped; /* a probe was left unplayed */
};

struct probing probing_within(struct testbed *testbed, const struct budget *budget)
{
    return (struct probing){
        .testbed = testbed,
        .most_probes = budget->count > 0 ? budget->count : SIZE_MAX,
        .deadline_ns = budget->wall_ns > 0 ? clock_now_ns() + budget->wall_ns : INT64_MAX,
    };
}

static void need_at_most(struct race *race, size_t count)
{
    size_t needed = race->needed;
    while (count < needed && !atomic_compare_exchange_weak(&race->needed, &needed, count))
        continue;
}

static int play(struct job *job, struct worker *worker, struct error *error)
{
    struct race *race = job->context;
    const struct probing *probing = race->probing;
    struct probe *probe = &((struct leg *)job)->probe;
    if (probe->number >= race->needed ||
        (probe->number > 0 && clock_now_ns() > probing->deadline_ns))
        return 0;

    /* The engine cancels no errand but by ending, so the request to stop can take its place. */
    int cancel = worker->cancel;
    worker->cancel = probing->testbed->stop >= 0 ? probing->testbed->stop : cancel;
    int status = probing->play(probing->context, probe, worker, error);
    worker->cancel = cancel;

    /* The verdict on a run that was cut short means nothing. */
    if (testbed_is_stopped(probing->testbed))
        probe->outcome = PROBE_OPEN;
    if (status < 0 || probe->outcome == PROBE_FAILED)
        need_at_most(race, probe->number + 1);
    return status;
}

static bool may_go_on(const struct race *race)
{
    const struct probing *probing = race->probing;
    return !race->exhausted && !race->skipped && race->submitted < race->needed &&
           race->submitted - race->taken < race->ring_size && !testbed_is_stopped(probing->testbed);
}

static void submit_more(struct race *race)
{
    const struct probing *probing = race->probing;
    while (may_go_on(race)) {
        struct leg *leg = &race->ring[race->submitted % race->ring_size];
        *leg = (struct leg){{.errand = play, .context = race}, {.number = race->submitted}, false};
        race->exhausted = !probing->prepare(probing->context, &leg->probe);
        if (race->exhausted) {
            probe_release(&leg->probe);
            return;
        }
        race->submitted++;
        engine_submit(probing->testbed->engine, &leg->job);
    }
}

static int take(struct race *race, struct leg *leg, struct error *error)
{
    const struct probing *probing = race->probing;
    enum probe_outcome outcome = leg->probe.outcome;
    if (leg->job.error.kind != ERROR_NONE) {
        race->ended = true;
        return error_copy(error, &leg->job.error);
    }
    if (outcome == PROBE_OPEN)
        race->skipped = true;
    else if (!probing->take(probing->context, &leg->probe) || outcome == PROBE_FAILED)
        race->ended = true;
    return 0;
}

static int take_those_due(struct race *race, struct error *error)
{
    int status = 0;
    for (; race->taken < race->submitted; race->taken++) {
        struct leg *leg = &race->ring[race->taken % race->ring_size];
        if (!leg->collected)
            break;
        if (!race->ended)
            status = take(race, leg, error);
        job_release(&leg->job);
        probe_release(&leg->probe);
    }
    if (race->ended)
        need_at_most(race, 0);
    return status;
}

static enum stopping why_stopped(const struct race *race)
{
    if (race->ended || (race->exhausted && !race->skipped))
        return STOPPED_DONE;
    if (testbed_is_stopped(race->probing->testbed))
        return STOPPED_ON_REQUEST;
    return race->skipped ? STOPPED_FOR_TIME : STOPPED_FOR_COUNT;
}

int probing_run(const struct probing *probing, enum stopping *stopping, struct error *error)
{
    struct engine *engine = probing->testbed->engine;
    size_t ring_size = LEGS_FOR_EACH_WORKER * engine_workers(engine);
    AUTO_FREE struct leg *ring = xcalloc(ring_size, sizeof *ring);
    struct race race = {
        .probing = probing, .ring = ring, .ring_size = ring_size, .needed = probing->most_probes};
    int status = 0;
    submit_more(&race);
    for (struct job *job; (job = engine_collect(engine)); submit_more(&race)) {
        ((struct leg *)job)->collected = true;
        if (take_those_due(&race, error) < 0)
            status = -1;
    }
    *stopping = why_stopped(&race);
    return status;
}
