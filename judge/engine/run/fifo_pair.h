/* The two FIFOs between a CMS manager and one instance of a submission.
 *
 * They are real ones, and both programs open them by name. CMS has changed its mind about which
 * leads which way, so nothing here needs to know. */
#pragma once

#include "engine/pool/worker.h"
#include "sandbox/stream.h"

struct fifo_pair {
    struct strlist paths; /* in the order in which the manager gets them */
    struct pipe held[2];  /* our own ends of each */
};

#define NO_FIFO_PAIR ((struct fifo_pair){.held = {NO_PIPE, NO_PIPE}})

/* A worker keeps them from case to case, as it does the sandboxes that show them. They are empty,
 * since nobody has them open. */
MUST_CHECK int fifo_pair_init(struct fifo_pair *pair, struct worker *worker, int instance,
                              struct error *error);
void fifo_pair_release(struct fifo_pair *pair);

/* Opens both ends of each, so that neither program can tell when the other has gone. */
MUST_CHECK int fifo_pair_hold(struct fifo_pair *pair, struct error *error);

/* From now on, a reader finds the end once the other program has gone. Writing still works. */
void fifo_pair_let_go(struct fifo_pair *pair);

/* For an instance that has ended, to be called again and again: ends the manager's wait to open
 * them, and throws away what it writes if they were held. */
void fifo_pair_stand_in(struct fifo_pair *pair);
