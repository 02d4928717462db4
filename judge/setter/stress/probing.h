/* Playing a series of probes on all workers until one fails.
 *
 * Probes are played ahead of need but taken strictly in order, so the one that ends the series does
 * not depend on the number of workers. */
#pragma once

#include "setter/stress/probe.h"

struct probing {
    struct stress_context *stress_context;
    size_t most_probes;  /* SIZE_MAX for no bound */
    int64_t deadline_ns; /* no probe begins after it; INT64_MAX for none */
    void *context;

    /* Sets up PROBE, which has only its number. Returns false if there are no more. */
    bool (*prepare)(void *context, struct probe *probe);

    /* On a worker's thread. */
    int (*play)(void *context, struct probe *probe, struct worker *worker, struct error *error);

    /* Gets each probe that has an outcome. Returns whether the series goes on, which after a
     * failure it never does. */
    bool (*take)(void *context, struct probe *probe);
};

/* A probing for STRESS_CONTEXT that keeps to BUDGET from now on. */
struct probing probing_within(struct stress_context *stress_context, const struct budget *budget);

MUST_CHECK int probing_run(const struct probing *probing, enum stopping *stopping,
                           struct error *error);
