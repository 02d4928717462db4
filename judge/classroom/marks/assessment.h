/* One student's work, on its way through the engine. */
#pragma once

#include "classroom/assemble/handin.h"
#include "classroom/marks/policy.h"
#include "engine/engine.h"
#include "engine/suggest/suggest.h"

/* What the assessments of a class share. */
struct assessor {
    struct engine *engine;
    const struct download *download;
    const struct policy *policy;
    const struct problem *const *problems; /* these three are in the order of the class's marks */
    const struct limits *limits;
    const struct job *references; /* see classroom/marks/reference.h */
    struct handin_request request;
    bool reuse_results;
    bool diagnose;
    const struct generated_cases *generated; /* as in a grade request */

    /* The on_done of every job, which must pass it to assessment_return. */
    void (*on_done)(struct job *job);
};

/* One attempt at one problem. */
struct problem_attempt {
    struct assessment *assessment;
    size_t problem;
    const struct attempt *attempt;
    struct handin *handin;
    const struct bundle *bundle;

    /* The best of the hand-in's candidates so far. JOB has come back. */
    const struct candidate_program *best;
    struct job job;

    const struct candidate_program *tried; /* the one that TRIED_JOB judges */
    struct job tried_job;
    struct suggest_request fixing; /* of the best, once no candidate is left */
    char *doubt;                   /* why the best may be worth more than it scores, or null */
    bool mains_clash;              /* some candidate failed to link because it has two */

    struct mark mark;
    struct strlist notes; /* those that the student may read */
};

/* It must not be moved once it is begun. A zeroed one may be released. */
struct assessment {
    void *context; /* the caller's */
    ARRAY(struct handins) prepared;
    ARRAY(struct problem_attempt) entries;
    size_t running; /* jobs that have not been returned */
};

/* Submits the jobs for the student of SHEET, if there is one. */
MUST_CHECK int assessment_begin(struct assessment *assessment, const struct assessor *assessor,
                                const struct mark_sheet *sheet, struct error *error);

/* The engine must no longer have any of its jobs. */
void assessment_release(struct assessment *assessment);

/* Takes back a job, whose context is its entry. It may submit another. */
void assessment_return(struct job *job, const struct assessor *assessor);

/* Once nothing is running, sets the mark of SHEET for one problem, but does not settle it. Returns
 * the entry that counts, whose job holds the result, or null if nothing was handed in for it. */
struct problem_attempt *assessment_conclude(struct assessment *assessment,
                                            const struct assessor *assessor,
                                            const struct class_marks *marks, size_t problem,
                                            struct mark_sheet *sheet);
