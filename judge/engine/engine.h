/* The one path from a submission to a result: a pool of workers that build, run and validate.
 *
 * One thread owns an engine, and makes all the calls here. Jobs start in the order of submission
 * and finish in any. Each comes back exactly once, in engine_step, which calls its on_done; an
 * engine is idle when all have. engine/job_window.h puts them back in order. */
#pragma once

#include "cache/cache.h"
#include "cache/stamp.h"
#include "engine/job.h"
#include "language/language.h"
#include "sandbox/host.h"

/* Asked, from any thread, to have engine/build/precompiled.h's work done for LANGUAGE by another
 * process, and not to wait for it. */
typedef void precompiled_orderer(const char *language, enum sandbox_tier tier);

struct engine_options {
    int workers;          /* 0 for as many as the cores and the memory allow */
    int64_t memory_bytes; /* the largest memory limit to come, for that choice */
    enum sandbox_tier best_tier;
    enum sandbox_tier worst_tier;
    bool use_cache;
    bool plain_starts; /* see engine/run/quick_start.h */
    cache_warner *warn;
    precompiled_orderer *order_precompiled; /* may be null */
};

struct job_counts {
    size_t submitted;
    size_t returned;
};

struct engine *engine_new(const struct engine_options *options, struct error *error);

/* Abandons its jobs first. ENGINE may be null. */
void engine_free(struct engine *engine);

void engine_submit(struct engine *engine, struct job *job);

/* Ends JOB's compiler and its runs, and does not wait. The job comes back with no result and an
 * error for which error_is_cancel holds, unless it had already finished. What is built for all
 * jobs, such as a validator, is completed first. */
void engine_cancel(struct engine *engine, struct job *job);
void engine_cancel_all(struct engine *engine);

/* Waits for a job to finish, and calls its on_done. Returns false if the engine is idle. */
bool engine_step(struct engine *engine);

/* Readable while a finished job is there for engine_step. The engine keeps it. */
int engine_poll_fd(const struct engine *engine);

/* Steps until the engine is idle. */
void engine_finish(struct engine *engine);

/* Cancels every job, and waits until the engine is idle, but calls no on_done. */
void engine_abandon(struct engine *engine);

/* Submits JOB and finishes. Fails with a copy of the job's error, if it has one. */
MUST_CHECK int engine_run(struct engine *engine, struct job *job, struct error *error);

struct job_counts engine_job_counts(const struct engine *engine);
size_t engine_workers(const struct engine *engine);
const struct sandbox_host *engine_host(const struct engine *engine);
const struct languages *engine_languages(const struct engine *engine);
struct cache *engine_cache(const struct engine *engine);

/* Adds the files that builds have read or looked for, apart from the programs' own, as they were at
 * the time. ENGINE must be idle. */
void engine_list_dependencies(const struct engine *engine, struct stamps *files);
