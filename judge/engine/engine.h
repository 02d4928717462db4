/* The one path from a submission to a result: a pool of workers that build, run and validate.
 *
 * One thread submits jobs and collects them. Jobs are started in the order of submission. */
#pragma once

#include "cache/cache.h"
#include "cache/stamp.h"
#include "language/language.h"
#include "model/leniency.h"
#include "model/problem.h"
#include "model/result.h"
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
    cache_warner *warn;
    precompiled_orderer *order_precompiled; /* may be null */
};

struct worker;

/* Either a submission to judge, or an errand. The caller owns it and all that it points to. A
 * problem, and any program of a package, must stay unchanged until the engine is freed. */
struct job {
    const struct problem *problem;
    const struct program *submission;
    struct limits limits; /* before the language's time factor and memory allowance */
    const bool *chosen;   /* for each case; null for all */
    bool all;             /* go on past the problem's stopping points */
    bool reuse_results;   /* take cases from the cache, and store them there */
    bool diagnose;        /* look into the first case that fails */
    struct leniency leniency;

    /* Lets a run go on to this many times the time limit, to see how slow it is. The verdict is
     * still that at the limit. */
    double overrun;

    /* Called on a worker's thread as cases are settled. It must be quick, and may be null. */
    void (*on_progress)(struct job *job, size_t done, size_t total, size_t failed);

    /* If this is set, a worker calls it instead; see engine/run/tool.h for what it can do. */
    int (*errand)(struct job *job, struct worker *worker, struct error *error);

    void *context;

    /* An input error means that the submission cannot be judged, and leaves the result's verdict
     * VERDICT_NONE. Any other error comes with a JE. Both must start zeroed. */
    struct error error;
    struct result result;
};

void job_release(struct job *job);

struct engine *engine_new(const struct engine_options *options, struct error *error);

/* Abandons the jobs that have not been collected. ENGINE may be null. */
void engine_free(struct engine *engine);

void engine_submit(struct engine *engine, struct job *job);

/* Waits for a job to finish, and returns it. Returns null once all have been collected. */
struct job *engine_collect(struct engine *engine);

/* Submits JOB and waits for it. ENGINE must have no uncollected jobs. Fails with a copy of the
 * job's error, if it has one. */
MUST_CHECK int engine_run(struct engine *engine, struct job *job, struct error *error);

size_t engine_workers(const struct engine *engine);
const struct sandbox_host *engine_host(const struct engine *engine);
const struct languages *engine_languages(const struct engine *engine);
struct cache *engine_cache(const struct engine *engine);

/* Adds the files that builds have read or looked for, apart from the programs' own, as they were at
 * the time. ENGINE must have no uncollected jobs. */
void engine_list_dependencies(const struct engine *engine, struct stamps *files);
