/* Each bout is a job of its own, so that a run which needs the machine alone can have it between
 * two of them. The jobs that are under way lie in a ring. */
#include "audit/relay.h"

#include <stdatomic.h>

#include "base/clock.h"

enum {
    LEGS_FOR_EACH_WORKER = 4
};

struct leg {
    struct job job;
    struct bout bout;
    bool collected;
};

struct race {
    const struct relay *relay;
    struct leg *ring;
    size_t ring_size;
    size_t submitted;
    size_t taken;
    atomic_size_t needed; /* no bout from this number on need be played */
    bool exhausted;       /* there are no more bouts */
    bool ended;
    bool skipped; /* a bout was left unplayed */
};

struct relay relay_within(struct arena *arena, const struct budget *budget)
{
    return (struct relay){
        .arena = arena,
        .most_bouts = budget->count > 0 ? budget->count : SIZE_MAX,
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
    const struct relay *relay = race->relay;
    struct bout *bout = &((struct leg *)job)->bout;
    if (bout->number >= race->needed || (bout->number > 0 && clock_now_ns() > relay->deadline_ns))
        return 0;

    /* The engine cancels no errand but by ending, so the request to stop can take its place. */
    int cancel = worker->cancel;
    worker->cancel = relay->arena->stop >= 0 ? relay->arena->stop : cancel;
    int status = relay->play(relay->context, bout, worker, error);
    worker->cancel = cancel;

    /* The verdict on a run that was cut short means nothing. */
    if (arena_is_stopped(relay->arena))
        bout->outcome = BOUT_OPEN;
    if (status < 0 || bout->outcome == BOUT_FAILED)
        need_at_most(race, bout->number + 1);
    return status;
}

static bool may_go_on(const struct race *race)
{
    const struct relay *relay = race->relay;
    return !race->exhausted && !race->skipped && race->submitted < race->needed &&
           race->submitted - race->taken < race->ring_size && !arena_is_stopped(relay->arena);
}

static void submit_more(struct race *race)
{
    const struct relay *relay = race->relay;
    while (may_go_on(race)) {
        struct leg *leg = &race->ring[race->submitted % race->ring_size];
        *leg = (struct leg){{.errand = play, .context = race}, {.number = race->submitted}, false};
        race->exhausted = !relay->prepare(relay->context, &leg->bout);
        if (race->exhausted) {
            bout_release(&leg->bout);
            return;
        }
        race->submitted++;
        engine_submit(relay->arena->engine, &leg->job);
    }
}

static int take(struct race *race, struct leg *leg, struct error *error)
{
    const struct relay *relay = race->relay;
    enum bout_outcome outcome = leg->bout.outcome;
    if (leg->job.error.kind != ERROR_NONE) {
        race->ended = true;
        return error_copy(error, &leg->job.error);
    }
    if (outcome == BOUT_OPEN)
        race->skipped = true;
    else if (!relay->take(relay->context, &leg->bout) || outcome == BOUT_FAILED)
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
        bout_release(&leg->bout);
    }
    if (race->ended)
        need_at_most(race, 0);
    return status;
}

static enum stopping why_stopped(const struct race *race)
{
    if (race->ended || (race->exhausted && !race->skipped))
        return STOPPED_DONE;
    if (arena_is_stopped(race->relay->arena))
        return STOPPED_ON_REQUEST;
    return race->skipped ? STOPPED_FOR_TIME : STOPPED_FOR_COUNT;
}

int relay_run(const struct relay *relay, enum stopping *stopping, struct error *error)
{
    struct engine *engine = relay->arena->engine;
    size_t ring_size = LEGS_FOR_EACH_WORKER * engine_workers(engine);
    AUTO_FREE struct leg *ring = xcalloc(ring_size, sizeof *ring);
    struct race race = {
        .relay = relay, .ring = ring, .ring_size = ring_size, .needed = relay->most_bouts};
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
