/* The one way to run a program and to say how it ended, whether it is a submission, a reference, a
 * generator, a validator or the command of `judge exec`. Only interaction.c and conversation.c,
 * which watch several programs at once, start them themselves, and then call run_conclude. */
#pragma once

#include "engine/run/quick_start.h"
#include "model/problem.h"
#include "model/result.h"
#include "sandbox/capture.h"

struct worker;

/* What the attempts at one piece of work pass on to the next. It starts zeroed. */
struct attempts {
    bool cancelled;      /* the result means nothing */
    bool was_starved;    /* an earlier attempt met the wall clock as it waited for a CPU */
    bool output_to_file; /* and not to a pipe */
    bool alarms_restart; /* as in a sandbox's limits */
    bool may_be_quick;   /* since the attempt will be repeated if a quick start does not count */

    /* Why the last attempt might have gone otherwise. */
    struct doubts {
        bool timing;                       /* on a quieter machine */
        bool pipe;                         /* with a file for stdout */
        bool alarm;                        /* if no alarm had interrupted a call */
        bool validator;                    /* if other runs had left the validator what it needed */
        bool was_hard;                     /* with a plain start, since a quick one was not easy */
        struct start_history *quick_start; /* of the program, if it had one */
        enum sandbox_shortage shortage;
    } doubts;
};

struct run_request {
    struct sandbox *sandbox;
    const struct launch *launch;
    const struct allowance *allowance;
    const struct named_files *named_files; /* in place of its streams; may be null */
    int exit_code;                         /* that it should end with */
    bool overlooks_exit_code;              /* where 0 is wanted, another only sets stray_exit */
    struct start_history *start_history;   /* of its build; null if it must start plainly */

    /* These are as in struct capture. */
    int input;
    int cancel;
    const struct pipe *terminal;
    capture_sink *output_sink;
    capture_sink *error_sink;
    void *context;

    struct attempts *attempts; /* the run follows what they have found, and adds its own doubts */
};

/* Runs it once. A zeroed RESULT is set as run_verdict_classify does, but a program that leaves no
 * output file, where one is named, gets WA. An empty ERRORS gets its stderr, abridged. */
MUST_CHECK int run_program(const struct run_request *request, struct case_result *result,
                           struct buffer *errors, struct error *error);

/* The end of run_program, for a caller that had to watch the run itself. Of REQUEST it needs only
 * the allowance, the two fields on exit codes and the attempts. */
void run_conclude(const struct run_request *request, const struct sandbox_usage *usage,
                  int64_t output_bytes, const struct buffer *errors, struct case_result *result);

/* Notes what is doubtful about a run that is to fail for the wall-clock limit. */
void run_doubt_wall_clock(struct attempts *attempts, const struct allowance *allowance,
                          const struct sandbox_usage *usage);

/* What the host denied a program whose exit code is its answer, if anything. An inherited limit is
 * left out, since one is reported whenever it might have been met. */
enum sandbox_shortage run_sure_shortage(const struct attempts *attempts);

/* Does the work once from its start, into a zeroed RESULT. */
typedef int run_attempt(void *context, struct case_result *result, struct error *error);

/* Calls ATTEMPT, whose runs use ATTEMPTS, until the result is the program's own doing. A failure
 * that a quick start, a pipe or an alarm may have caused is tried again without it. Any other
 * doubtful result is tried again with the machine to itself, and the attempt that was in time
 * counts. A failure that may still be the host's fault is JE. */
MUST_CHECK int run_steadily(struct worker *worker, struct attempts *attempts, run_attempt *attempt,
                            void *context, struct case_result *result, struct error *error);
