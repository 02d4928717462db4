/* Where programs are held against a package's reference, on inputs that are none of its cases.
 *
 *     struct stress_context *context = stress_context_new(&options, error);
 *     struct entrant *entrant = stress_context_enter(context, program, limits, error);
 *     search_run(context, entrant, &search, &found, &report, error); setter/stress/search.h
 *     shrink_run(context, entrant, &budget, &found, &shrinking, error);
 * setter/stress/shrinking.h keep_as_test(package, &found, "stress", &kept, error);
 * setter/stress/save.h
 *
 * All of these are for the thread that owns the engine, which must be idle. Each
 * uses all of its workers. One stress context serves any number of entrants, one after another. */
#pragma once

#include <errno.h>

#include "engine/engine.h"
#include "model/counterexample.h"
#include "package/package.h"
#include "report/text/progress.h"

struct stress_context_options {
    struct engine *engine;
    const struct package *package; /* loaded with its materials; it must outlive the engine */
    struct limits limits;          /* the problem's, once time_limit_settle has seen them */
    struct progress *progress;     /* may be null */

    int stop; /* once this descriptor is readable, the work ends with what it has */
};

enum {
    STRESS_CONTEXT_NO_REFERENCE = ENODATA /* the code of an error */
};

/* Whether the descriptor STOP of those options is readable. */
bool stop_requested(int stop);

/* How much work may be done. A 0 sets no bound. Only a count gives the same result every time. */
struct budget {
    size_t count;
    int64_t wall_ns;
};

/* Builds the package's generator, reference and validators. Where judge.yaml names no reference, an
 * example that must be accepted serves. Returns null with ERROR set. */
struct stress_context *stress_context_new(const struct stress_context_options *options,
                                          struct error *error);

/* Call it before the engine is freed. STRESS_CONTEXT may be null. */
void stress_context_free(struct stress_context *stress_context);

/* Builds PROGRAM as a submission. PROGRAM must outlive the entrant, which engine/run/entrant.h can
 * free. A compile error is no error here, but such an entrant cannot be run. Returns null with
 * ERROR set. */
struct entrant *stress_context_enter(struct stress_context *stress_context,
                                     const struct program *program, struct limits limits,
                                     struct error *error);

/* Has a worker call TASK with a job that has this CONTEXT, and waits for it. */
MUST_CHECK int stress_context_do(struct stress_context *stress_context, job_task *task,
                                 void *context, struct error *error);
