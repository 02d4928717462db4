/* Running a package's other programs: generators, references, input validators, graders. These are
 * for tasks, and take the worker that a task is given. */
#pragma once

#include "engine/engine.h"
#include "model/tally.h"

struct build;
struct sandbox;

struct tool_call {
    const struct program *program;
    const struct build *build; /* of the program; null to have the problem's own build of it */

    /* It is built and run as a submission is, on TEST, whose arguments and files it gets. An input
     * that some submissions could not be run on gives a JE. */
    bool is_solution;
    bool may_write; /* files, even if the problem forbids that to submissions */

    /* Its stdin: a file, or else bytes, or else nothing. */
    const char *input_path;
    const struct buffer *input;
    const struct test_case *test; /* stdin is converted as this case's input is; may be null */

    /* These are not for a solution, and may be zero. */
    const struct strlist *args;
    const struct program *files;   /* put in its working folder, beside its own */
    bool hides_own_files;          /* so that it finds only those */
    const struct strlist *command; /* run in place of the program, to look into its build */
    struct sandbox *sandbox;       /* an idle one that shows the build, to save making another */
    const char *output_file;       /* that stands for its stdout, if it writes one of this name */
    int clock;                     /* from 1, to shift the clock of a ROLE_CLOCKED_TOOL */

    struct limits limits;
    int output;             /* an empty file for its stdout, or -1 to join that to stderr */
    struct buffer *printed; /* if this is not null, it is empty and gets the stdout instead */
};

struct tool_report {
    /* The verdict is AC for exit code 0, RTE for another or a signal, the limit that was passed, or
     * JE if the host may be to blame. A solution that leaves no output file, where the problem
     * names one, gets WA. The message reads on from the program's name. */
    struct case_result run;
    struct buffer errors; /* stderr, abridged */
    int folder;           /* where one that is no solution worked; it lasts until the next run */
};

/* Runs it as run_steadily does. A program that does not compile is an error, whose code is
 * TOOLCHAIN_MISSING if that is why. REPORT must start zeroed, and may be released whether or not
 * this succeeds. */
MUST_CHECK int tool_run(struct worker *worker, const struct problem *problem,
                        const struct tool_call *call, struct tool_report *report,
                        struct error *error);
void tool_report_release(struct tool_report *report);

/* One of the two is set. */
struct given_output {
    const char *path; /* of a file, which is read as an answer would be */
    const struct buffer *bytes;
};

/* Has the problem's output validator, or the default one, judge OUTPUT for TEST, into a zeroed
 * RESULT. An interactor reads it as all that a submission says, whatever it is told. */
MUST_CHECK int tool_validate_output(struct worker *worker, const struct problem *problem,
                                    const struct test_case *test, struct given_output output,
                                    struct case_result *result, struct error *error);

/* Asks the problem's own grader; the other parameters are those of a tally_grader. */
MUST_CHECK int tool_grade(struct worker *worker, const struct problem *problem,
                          const struct group *group, const struct grade *parts, size_t count,
                          struct grade *outcome, struct error *error);
