/* The two FIFOs between a CMS manager and one instance of a submission.
 *
 * They are real ones, and both programs open them by name. CMS has changed its mind about which
 * leads which way, so nothing here takes that for granted. */
#pragma once

#include "engine/pool/worker.h"
#include "sandbox/stream.h"

struct fifo {
    struct pipe ends; /* our own */
    bool was_held;
    int unread_bytes; /* at the last look */
    bool is_managers; /* it is known to write here */
};

struct fifo_pair {
    struct strlist paths; /* in the order in which the manager gets them */
    struct fifo fifos[2];
};

/* A worker keeps them from case to case, as it does the sandboxes that show them. They are empty,
 * since nobody has them open. PAIR may be released whether or not this succeeds. */
MUST_CHECK int fifo_pair_init(struct fifo_pair *pair, struct worker *worker, int instance,
                              struct error *error);
void fifo_pair_release(struct fifo_pair *pair);

/* Opens both ends of each, so that neither program can tell when the other has gone. */
MUST_CHECK int fifo_pair_hold(struct fifo_pair *pair, struct error *error);

/* From now on, a reader finds the end once the other program has gone. Writing still works. */
void fifo_pair_let_go(struct fifo_pair *pair);

/* For an instance that has ended, to be called again and again: ends the manager's wait to open
 * them, and throws away what it writes. Returns whether there was any of that. */
bool fifo_pair_stand_in(struct fifo_pair *pair);
