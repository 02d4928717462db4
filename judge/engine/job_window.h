/* Working through a numbered series of items, a few at a time, with their outcomes taken in order.
 *
 * An item is whatever the caller makes of one or more jobs. Only the items in the window need
 * memory, and what comes of the series does not depend on the number of workers. */
#pragma once

#include "engine/engine.h"

enum job_window_answer {
    WINDOW_ERROR = -1,
    WINDOW_END,
    WINDOW_GO_ON,
};

struct job_window {
    struct engine *engine;
    size_t width; /* how many items may have been started and not yet taken */
    int stop;     /* while this descriptor is readable, every job is cancelled; or -1 */
    void *context;

    /* Submits the first jobs of an item. WINDOW_END says that there is no such item. */
    enum job_window_answer (*start)(void *context, size_t number, struct error *error);

    /* Whether all of the item's jobs have come back. */
    bool (*is_ready)(void *context, size_t number);

    /* Uses the item's outcome. WINDOW_END says that no later item is wanted. */
    enum job_window_answer (*take)(void *context, size_t number, struct error *error);
};

/* The engine must be idle, and is so again afterwards: the jobs of items that were started but not
 * taken are abandoned. */
MUST_CHECK int job_window_run(const struct job_window *window, struct error *error);
