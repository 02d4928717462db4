/* Running a package's other programs: generators, input validators, graders. These are for tasks,
 * and take the worker that a task is given. Each program is built once. */
#pragma once

#include "engine/engine.h"
#include "model/tally.h"

struct tool_call {
    const struct program *program;
    bool is_solution; /* it is built as a submission is, with the problem's included files */
    const struct strlist *args; /* may be null */

    /* Its stdin: a file, or else bytes, or else nothing. */
    const char *input_path;
    const struct buffer *input;
    const struct test_case *test; /* stdin is converted as this case's input is; may be null */

    const struct program *files; /* put in its working folder, beside its own; may be null */
    struct limits limits;
    int output;             /* a descriptor for its stdout, or -1 to join that to stderr */
    struct buffer *printed; /* if this is not null, it gets the stdout instead */
};

struct tool_report {
    /* The verdict is AC for exit code 0, RTE for another or a signal, or the limit that was passed.
     * A solution that leaves no output file, where the problem names one, gets WA.
     * The message reads on from the program's name. */
    struct case_result run;
    struct buffer errors; /* stderr, abridged */
};

/* A program that does not compile is an error; its code is TOOLCHAIN_MISSING if that is why.
 * REPORT must start zeroed, and may be released whether or not this succeeds. */
MUST_CHECK int tool_run(struct worker *worker, const struct problem *problem,
                        const struct tool_call *call, struct tool_report *report,
                        struct error *error);
void tool_report_release(struct tool_report *report);

/* Has the problem's output validator, or the default one, judge the file at OUTPUT_PATH as an
 * output for TEST, into a zeroed RESULT. Not for interactive problems. */
MUST_CHECK int tool_validate_output(struct worker *worker, const struct problem *problem,
                                    const struct test_case *test, const char *output_path,
                                    struct case_result *result, struct error *error);

/* Asks the problem's own grader; the other parameters are those of a tally_grader. */
MUST_CHECK int tool_grade(struct worker *worker, const struct problem *problem,
                          const struct group *group, const struct grade *parts, size_t count,
                          struct grade *outcome, struct error *error);
