/* One judging of one submission for `judge run`, from reading the files to the report. */
#pragma once

#include "cli/common/operands.h"
#include "cli/common/output.h"
#include "engine/engine.h"
#include "package/package.h"

extern const struct flag flag_all;
extern const struct flag flag_lang;
extern const struct flag flag_self_contained;
extern const struct flag flag_input_file;
extern const struct flag flag_output_file;

enum {
    ROUND_FORMATS = REPORT_TEXT | REPORT_JSON | REPORT_JUNIT | REPORT_HTML | REPORT_GRADESCOPE
};

/* It must not be moved once it is set up. */
struct round {
    const struct invocation *invocation;
    struct package package;
    struct program submission;
    bool *chosen;   /* for each case; null for all */
    struct job job; /* has the result after round_judge */
    bool files_refused;
    struct stamps dependencies; /* of its builds, after round_judge */
};

/* Applies the flags that change the problem, and notes where it was found. */
MUST_CHECK int round_adapt_problem(const struct invocation *invocation,
                                   const struct subject *subject, struct package *package,
                                   struct error *error);

/* Reads the problem and finds the submission's files. ROUND may be released whether or not this
 * succeeds. */
MUST_CHECK int round_init(struct round *round, const struct invocation *invocation,
                          const struct subject *subject, struct error *error);
void round_release(struct round *round);

/* SUSPECT, which may be null, names a case to be judged first. If that fails, it alone is the
 * result, unless all cases are wanted. No thread is left when this returns. */
MUST_CHECK int round_judge(struct round *round, const struct output *output, const char *suspect,
                           struct error *error);

/* Whether ERROR, with which the round failed, is surely the fault of what was handed in. */
bool round_blames_submission(const struct round *round, const struct error *error);

/* Writes and finishes the report of JOB's result. Returns the exit status, or -1 with ERROR set. */
int round_report(const struct invocation *invocation, const struct job *job, struct output *output,
                 struct error *error);
