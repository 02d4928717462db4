/* Each probe is a job of its own, so that a run which needs the machine alone can have it between
 * two of them. The jobs that are under way lie in a ring. */
#include "setter/stress/probing.h"

#include <stdatomic.h>

#include "base/clock.h"

enum {
    SLOTS_FOR_EACH_WORKER = 4
};

struct slot {
    struct job job;
    struct probe probe;
    bool collected;
};

struct window {
    const struct probing *probing;
    struct slot *ring;
    size_t ring_size;
    size_t submitted;
    size_t taken;
    atomic_size_t needed; /* no probe from this number on need be played */
    bool exhausted;       /* there are no more probes */
    bool ended;
    bool skipped; /* a probe was left unplayed */
};

struct probing probing_within(struct stress_context *stress_context, const struct budget *budget)
{
    return (struct probing){
        .stress_context = stress_context,
        .most_probes = budget->count > 0 ? budget->count : SIZE_MAX,
        .deadline_ns = budget->wall_ns > 0 ? clock_now_ns() + budget->wall_ns : INT64_MAX,
    };
}

static void need_at_most(struct window *window, size_t count)
{
    size_t needed = window->needed;
    while (count < needed && !atomic_compare_exchange_weak(&window->needed, &needed, count))
        continue;
}

static int play(struct job *job, struct worker *worker, struct error *error)
{
    struct window *window = job->context;
    const struct probing *probing = window->probing;
    struct probe *probe = &((struct slot *)job)->probe;
    if (probe->number >= window->needed ||
        (probe->number > 0 && clock_now_ns() > probing->deadline_ns))
        return 0;

    /* The engine cancels no errand but by ending, so the request to stop can take its place. */
    int cancel = worker->cancel;
    worker->cancel = probing->stress_context->stop;
    int status = probing->play(probing->context, probe, worker, error);
    worker->cancel = cancel;

    /* The verdict on a run that was cut short means nothing. */
    if (stress_context_is_stopped(probing->stress_context))
        probe->outcome = PROBE_OPEN;
    if (status < 0 || probe->outcome == PROBE_FAILED)
        need_at_most(window, probe->number + 1);
    return status;
}

static bool may_go_on(const struct window *window)
{
    const struct probing *probing = window->probing;
    return !window->exhausted && !window->skipped && window->submitted < window->needed &&
           window->submitted - window->taken < window->ring_size &&
           !stress_context_is_stopped(probing->stress_context);
}

static void submit_more(struct window *window)
{
    const struct probing *probing = window->probing;
    while (may_go_on(window)) {
        struct slot *slot = &window->ring[window->submitted % window->ring_size];
        *slot = (struct slot){
            {.errand = play, .context = window}, {.number = window->submitted}, false};
        window->exhausted = !probing->prepare(probing->context, &slot->probe);
        if (window->exhausted) {
            probe_release(&slot->probe);
            return;
        }
        window->submitted++;
        engine_submit(probing->stress_context->engine, &slot->job);
    }
}

static int take(struct window *window, struct slot *slot, struct error *error)
{
    const struct probing *probing = window->probing;
    enum probe_outcome outcome = slot->probe.outcome;
    if (slot->job.error.kind != ERROR_NONE) {
        window->ended = true;
        return error_copy(error, &slot->job.error);
    }
    if (outcome == PROBE_OPEN)
        window->skipped = true;
    else if (!probing->take(probing->context, &slot->probe) || outcome == PROBE_FAILED)
        window->ended = true;
    return 0;
}

static int take_those_due(struct window *window, struct error *error)
{
    int status = 0;
    for (; window->taken < window->submitted; window->taken++) {
        struct slot *slot = &window->ring[window->taken % window->ring_size];
        if (!slot->collected)
            break;
        if (!window->ended)
            status = take(window, slot, error);
        job_release(&slot->job);
        probe_release(&slot->probe);
    }
    if (window->ended)
        need_at_most(window, 0);
    return status;
}

static enum stopping why_stopped(const struct window *window)
{
    if (window->ended || (window->exhausted && !window->skipped))
        return STOPPED_DONE;
    if (stress_context_is_stopped(window->probing->stress_context))
        return STOPPED_ON_REQUEST;
    return window->skipped ? STOPPED_FOR_TIME : STOPPED_FOR_COUNT;
}

int probing_run(const struct probing *probing, enum stopping *stopping, struct error *error)
{
    struct engine *engine = probing->stress_context->engine;
    size_t ring_size = SLOTS_FOR_EACH_WORKER * engine_workers(engine);
    AUTO_FREE struct slot *ring = xcalloc(ring_size, sizeof *ring);
    struct window window = {
        .probing = probing, .ring = ring, .ring_size = ring_size, .needed = probing->most_probes};
    int status = 0;
    submit_more(&window);
    for (struct job *job; (job = engine_collect(engine)); submit_more(&window)) {
        ((struct slot *)job)->collected = true;
        if (take_those_due(&window, error) < 0)
            status = -1;
    }
    *stopping = why_stopped(&window);
    return status;
}
