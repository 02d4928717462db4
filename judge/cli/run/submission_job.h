/* The engine's job for `judge run` or `judge try`, with all that it points to, from reading the
 * files to the report. */
#pragma once

#include "cli/common/judge_target.h"
#include "cli/common/output.h"
#include "engine/engine.h"
#include "package/package.h"

extern const struct flag flag_all;

enum {
    RUN_FORMATS = REPORT_TEXT | REPORT_JSON | REPORT_JUNIT | REPORT_HTML | REPORT_GRADESCOPE
};

/* It must not be moved once it is set up. */
struct submission_job {
    const struct invocation *invocation;
    struct package package;
    struct program submission;
    struct workspace unpacked; /* holds its files, if it is an archive of outputs */
    bool *chosen;              /* for each case; null for all */
    ARRAY(struct trial) trials;
    struct job job; /* has the result after submission_job_judge */
    bool files_refused;
    struct stamps dependencies; /* of its builds, after submission_job_judge */
};

/* The target of `judge run`. TARGET is as for judge_target_init. */
MUST_CHECK int submission_job_find_target(struct judge_target *target,
                                          const struct invocation *invocation, struct error *error);

/* Reads the problem and finds the submission's files. JUDGING may be released whether or not this
 * succeeds. */
MUST_CHECK int submission_job_init(struct submission_job *judging,
                                   const struct invocation *invocation,
                                   const struct judge_target *target, struct error *error);

/* The same for a job that runs none of the problem's cases. The caller adds one of the trials. */
MUST_CHECK int submission_job_init_untested(struct submission_job *judging,
                                            const struct invocation *invocation,
                                            const struct judge_target *target, struct error *error);
void submission_job_release(struct submission_job *judging);

/* SUSPECT, which may be null, names a case to be judged first. If that fails, it alone is the
 * result, unless all cases are wanted. No thread is left when this returns. */
MUST_CHECK int submission_job_judge(struct submission_job *judging, const struct output *output,
                                    const char *suspect, struct error *error);

/* Whether ERROR, with which the judging failed, is surely the fault of what was handed in. */
bool submission_job_blames_submission(const struct submission_job *judging,
                                      const struct error *error);

/* The exit status for RESULT. It says what went wrong if that is the judge's fault. */
int submission_job_status(const struct result *result);

/* Writes and finishes the report of JOB's result. Returns the exit status, or -1 with ERROR set. */
int submission_job_report(const struct invocation *invocation, const struct job *job,
                          struct output *output, struct error *error);
