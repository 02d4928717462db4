/* What one thread of the pool keeps between tasks. */
#pragma once

#include "engine/pool/engine_shared.h"

enum {
    /* A case needs three at most: the submission, an interactor and a checker. */
    WORKER_SANDBOXES = 4,
    WORKER_SANDBOX_PLACES = WORKER_SANDBOXES + PROBLEM_MOST_INSTANCES, /* see worker_make_room */

    /* For compilers and the programs that packages bring. */
    TOOL_PROCESSES = 128,
};

#define TOOL_SCRATCH_BYTES (16384 * MIB) /* a backstop; each run has a tighter limit */

struct worker {
    struct engine_shared *shared;

    /* Readable once its work is no longer needed; or -1. Whatever this cuts short says nothing of
     * the program, and so must never be stored. */
    int cancel;

    struct kept_sandbox {
        struct sandbox *sandbox;
        struct strlist visible;
        int64_t scratch_bytes;
        int processes;
        struct digest inodes;           /* of the visible paths, when it was made */
        unsigned folder_lookups;        /* the engine's count, when they were last compared */
    } sandboxes[WORKER_SANDBOX_PLACES]; /* the one used last comes first */
    struct sandbox *dismissed;          /* it winds up while the worker goes on; may be null */
    size_t extra_sandboxes;
    struct workspace fifos; /* see engine/run/fifo_pair.h; zeroed until they are needed */
};

/* A sandbox with these OPTIONS and a clean scratch folder, or null with ERROR set. It stays valid
 * until WORKER_SANDBOXES others have been asked for. */
struct sandbox *worker_sandbox(struct worker *worker, const struct sandbox_options *options,
                               struct error *error);

/* Has it keep at least this many sandboxes more than that, for the instances of a submission. */
void worker_make_room(struct worker *worker, size_t extra_sandboxes);

/* As worker_sandbox, for a compiler or a program of a package. */
struct sandbox *worker_tool_sandbox(struct worker *worker, const struct strlist *visible,
                                    struct error *error);

/* After an error, no sandbox can be trusted to be idle. */
void worker_drop_sandboxes(struct worker *worker);

bool worker_is_cancelled(const struct worker *worker);

/* Holds a cancel back until it is released. What is made once for all jobs is made behind one, as
 * the others would inherit its failure: `AUTO(shield) shield = worker_shield(worker);` */
struct cancel_shield {
    struct worker *worker;
    int cancel;
};

struct cancel_shield worker_shield(struct worker *worker);
void cancel_shield_release(struct cancel_shield *shield);

/* Between these two calls, no other worker is at work. */
void worker_begin_alone(struct worker *worker);
void worker_end_alone(struct worker *worker);
