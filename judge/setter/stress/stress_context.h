/* Where programs are held against a package's reference, on inputs that are none of its cases.
 *
 *     struct stress_context *context = stress_context_new(&options, error);
 *     struct built_submission *submission = stress_context_build(context, program, limits, error);
 *     search_run(context, submission, &search, &found, &report, error);
 *     shrink_run(context, submission, &budget, &found, &shrinking, error);
 *
 * All of these are for the thread that owns the engine, which must be idle. Each uses all of its
 * workers. One context serves any number of submissions, one after another. */
#pragma once

#include <errno.h>

#include "engine/engine.h"
#include "model/counterexample.h"
#include "package/package.h"
#include "report/text/progress.h"

struct built_submission;

struct stress_context_options {
    struct engine *engine;
    const struct package *package; /* loaded with its materials; it must outlive the context */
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

/* Does built_submission_new on a worker. PROGRAM must outlive the result. */
struct built_submission *stress_context_build(struct stress_context *stress_context,
                                              const struct program *program, struct limits limits,
                                              struct error *error);

/* Has a worker call TASK with a job that has this CONTEXT, and waits for it. */
MUST_CHECK int stress_context_do(struct stress_context *stress_context, job_task *task,
                                 void *context, struct error *error);
