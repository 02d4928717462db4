/* Each probe is a job of its own, so that a run which needs the machine alone can have it between
 * two of them. The jobs that are under way lie in a ring. */
#include "setter/stress/probing.h"

#include <stdatomic.h>

#include "base/clock.h"
#include "engine/job_window.h"

enum {
    SLOTS_FOR_EACH_WORKER = 4
};

struct probe_slot {
    struct job job;
    struct probe probe;
    bool returned;
};

struct probe_series {
    const struct probing *probing;
    struct probe_slot *ring;
    size_t ring_size;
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

static void need_at_most(struct probe_series *series, size_t count)
{
    size_t needed = series->needed;
    while (count < needed && !atomic_compare_exchange_weak(&series->needed, &needed, count))
        continue;
}

static int play(struct job *job, struct worker *worker, struct error *error)
{
    struct probe_series *series = job->context;
    const struct probing *probing = series->probing;
    struct probe *probe = &((struct probe_slot *)job)->probe;
    if (probe->number >= series->needed ||
        (probe->number > 0 && clock_now_ns() > probing->deadline_ns))
        return 0;

    int status = probing->play(probing->context, probe, worker, error);

    /* The signal that asks for a stop may have reached the programs too. */
    if (stress_context_is_stopped(probing->stress_context))
        probe->outcome = PROBE_OPEN;
    if (status < 0 || probe->outcome == PROBE_FAILED)
        need_at_most(series, probe->number + 1);
    return status;
}

static struct probe_slot *slot_of(const struct probe_series *series, size_t number)
{
    return &series->ring[number % series->ring_size];
}

static void probe_slot_release(struct probe_slot *slot)
{
    job_release(&slot->job);
    probe_release(&slot->probe);
}

static void after_playing(struct job *job)
{
    ((struct probe_slot *)job)->returned = true;
}

static enum job_window_answer start(void *context, size_t number, struct error *error)
{
    (void)error;
    struct probe_series *series = context;
    const struct probing *probing = series->probing;
    if (series->skipped || number >= series->needed ||
        stress_context_is_stopped(probing->stress_context))
        return WINDOW_END;
    struct probe_slot *slot = slot_of(series, number);
    *slot = (struct probe_slot){.job = {.task = play, .on_done = after_playing, .context = series},
                                .probe.number = number};
    series->exhausted = !probing->prepare(probing->context, &slot->probe);
    if (series->exhausted)
        return WINDOW_END;
    engine_submit(probing->stress_context->engine, &slot->job);
    return WINDOW_GO_ON;
}

static bool is_ready(void *context, size_t number)
{
    return slot_of(context, number)->returned;
}

static enum job_window_answer take(void *context, size_t number, struct error *error)
{
    struct probe_series *series = context;
    const struct probing *probing = series->probing;
    struct probe_slot *slot = slot_of(series, number);
    bool cancelled = error_is_cancel(&slot->job.error);
    if (!cancelled && slot->job.error.kind != ERROR_NONE)
        return error_copy(error, &slot->job.error);

    enum probe_outcome outcome = slot->probe.outcome;
    if (cancelled || outcome == PROBE_OPEN)
        series->skipped = true;
    else
        series->ended = !probing->take(probing->context, &slot->probe) || outcome == PROBE_FAILED;
    probe_slot_release(slot);
    return series->ended ? WINDOW_END : WINDOW_GO_ON;
}

static enum stopping why_stopped(const struct probe_series *series)
{
    if (series->ended || (series->exhausted && !series->skipped))
        return STOPPED_DONE;
    if (stress_context_is_stopped(series->probing->stress_context))
        return STOPPED_ON_REQUEST;
    return series->skipped ? STOPPED_FOR_TIME : STOPPED_FOR_COUNT;
}

int probing_run(const struct probing *probing, enum stopping *stopping, struct error *error)
{
    struct engine *engine = probing->stress_context->engine;
    size_t ring_size = SLOTS_FOR_EACH_WORKER * engine_workers(engine);
    AUTO_FREE struct probe_slot *ring = xcalloc(ring_size, sizeof *ring);
    struct probe_series series = {
        .probing = probing, .ring = ring, .ring_size = ring_size, .needed = probing->most_probes};
    const struct job_window window = {.engine = engine,
                                      .width = ring_size,
                                      .stop = probing->stress_context->stop,
                                      .context = &series,
                                      .start = start,
                                      .is_ready = is_ready,
                                      .take = take};
    int status = job_window_run(&window, error);
    for (size_t i = 0; i < ring_size; i++)
        probe_slot_release(&ring[i]);
    *stopping = why_stopped(&series);
    return status;
}
