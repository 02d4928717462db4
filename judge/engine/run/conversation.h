/* One run of a CMS manager and the instances of a submission, and how each of them ended. */
#pragma once

#include "engine/run/fifo_pair.h"
#include "engine/run/interaction_side.h"
#include "engine/run/validation.h"

struct manner {
    bool holds_fifos;
    bool is_patient; /* about the wall clock */
};

struct instance {
    struct interaction_side side; /* its stdout goes with its stderr, unless it is a FIFO */
    struct fifo_pair fifos;
    struct case_result run; /* once it has ended */
    int64_t addressed_ns;   /* for at least so long, the manager has written to it since then */
};

struct conversation {
    struct case_run *case_run;
    struct manner manner;
    ARRAY(struct instance) instances;
    size_t running;
    struct instance *culprit; /* the first that failed, or null */
    int64_t stand_in_at_ns;   /* when those that have ended well are next stood in for */

    struct validation validation;
    struct interaction_side manager;
    struct pipe outcome;        /* its stdout */
    struct case_result opinion; /* if it has ended by itself, and that counts */
};

/* Returns once all have ended. TALK may be released whether or not this succeeds. */
MUST_CHECK int conversation_run(struct conversation *talk, struct case_run *case_run,
                                struct manner manner, struct error *error);
void conversation_release(struct conversation *talk);

/* The wall-clock limit of each instance. */
int64_t conversation_wall_ns(const struct conversation *talk);
