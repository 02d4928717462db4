/* Playing a series of bouts on all workers until one fails.
 *
 * Bouts are played ahead of need but taken strictly in order, so the one that ends the series does
 * not depend on the number of workers. */
#pragma once

#include "audit/bout.h"

struct relay {
    struct arena *arena;
    size_t most_bouts;   /* SIZE_MAX for no bound */
    int64_t deadline_ns; /* no bout begins after it; INT64_MAX for none */
    void *context;

    /* Sets up BOUT, which has only its number. Returns false if there are no more. */
    bool (*prepare)(void *context, struct bout *bout);

    /* On a worker's thread. */
    int (*play)(void *context, struct bout *bout, struct worker *worker, struct error *error);

    /* Gets each bout that has an outcome. Returns whether the series goes on, which after a failure
     * it never does. */
    bool (*take)(void *context, struct bout *bout);
};

/* A relay for ARENA that keeps to BUDGET from now on. */
struct relay relay_within(struct arena *arena, const struct budget *budget);

MUST_CHECK int relay_run(const struct relay *relay, enum stopping *stopping, struct error *error);
