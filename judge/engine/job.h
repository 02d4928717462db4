/* What an engine is asked to do, and what came of it. */
#pragma once

#include <sys/queue.h>

#include "base/error.h"
#include "model/leniency.h"
#include "model/problem.h"
#include "model/result.h"
#include "sandbox/capture.h"

struct job;
struct worker;

/* Work other than judging a submission, for a worker's thread; engine/run/ has what it can do. */
typedef int job_task(struct job *job, struct worker *worker, struct error *error);

/* One run on an input that has no answer. It is made only once, since its output may be seen as it
 * comes. It owns nothing. */
struct trial {
    const struct test_case *test; /* which takes any output */
    const struct buffer *input;   /* in place of the test's file; or null */
    bool is_typed;                /* the input comes from our stdin, a terminal, while it runs */

    /* They are called on a worker's thread, and may be null. */
    capture_sink *output_sink;
    capture_sink *error_sink;
    void *context;
};

/* Either a submission to judge, or a task. The caller owns it and all that it points to, except
 * that the engine holds the problem until the job is back. A problem that an engine has seen must
 * not change, nor go to another engine while that one lives; to change it, load it again. */
struct job {
    const struct problem *problem;
    const struct program *submission;
    struct limits limits;   /* before the language's time factor and memory allowance */
    const bool *chosen;     /* for each case; null for all */
    bool all;               /* go on past the problem's stopping points */
    bool every_group_stops; /* at its first failure, whatever the problem says */
    bool reuse_results;     /* take cases from the cache, and store them there */
    bool skips_checks;      /* of an assignment */
    bool diagnose;          /* look into the first case that fails */
    bool keeps_errors;      /* of each case, even one that passes */
    bool needs_plain_times; /* so only a fork will do as a quick start */
    struct leniency leniency;

    /* They are run after the cases, however those went. If no case was, there is no verdict. */
    const struct trial *trials;
    size_t trial_count;

    /* Lets a run go on to this many times the time limit, to see how slow it is. The verdict is
     * still that at the limit. */
    double overrun;

    /* Called on a worker's thread as cases are settled. It must be quick, and may be null. */
    void (*on_progress)(struct job *job, size_t done, size_t total, size_t failed);

    job_task *task; /* if this is set, a worker calls it instead */

    /* Called by engine_step, and may be null. It may submit, cancel or free jobs, this one too. */
    void (*on_done)(struct job *job);

    void *context;

    /* An input error means that the submission cannot be judged, and leaves the result's verdict
     * VERDICT_NONE. Any other error comes with a JE. Both must start zeroed. */
    struct error error;
    struct result result;

    STAILQ_ENTRY(job) link; /* the engine's own */
};

/* A job that has not been started, for SUBMISSION, with the settings and callbacks of MODEL. */
struct job job_like(const struct job *model, const struct program *submission, void *context);

void job_release(struct job *job);

/* The error of a job that was cancelled, and of any step of it that was cut short. */
void error_set_cancelled(struct error *error);
#define error_cancelled(error) (error_set_cancelled(error), -1)
bool error_is_cancel(const struct error *error);

/* Whether ERROR says only that this machine has no means to run a program. */
bool error_means_skip(const struct error *error);
