/* A problem as the engine sees it, whatever format it came from. Every inherited and default
 * value has been filled in, and every path is absolute. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/strlist.h"
#include "base/workspace.h"
#include "model/check.h"
#include "model/limits.h"
#include "model/match.h"
#include "model/program.h"
#include "model/signature.h"

#define NO_GROUP SIZE_MAX

enum {
    PROBLEM_MOST_INSTANCES = 16
};

/* Only package/ asks which it is. Everything else goes by struct format_rules. */
enum problem_format {
    FORMAT_PLAIN,
    FORMAT_LEGACY,
    FORMAT_2023_07_DRAFT,
    FORMAT_2025_09,
    FORMAT_POLYGON,
    FORMAT_ASSIGNMENT,
    FORMAT_CMS,
};

/* What the formats disagree about, once a problem has been read. They follow from its format. */
struct format_rules {
    /* Each group's legacy_grading gives the scores of its cases, its verdict and its range, and a
     * rejected submission scores nothing. */
    bool has_legacy_grading;
    bool scores_samples;
    bool stopping_drops_cases;      /* those after a stop are not graded; else it only saves time */
    bool awards_ignore_groups;      /* a validator may give or withhold points wherever it is run */
    bool validator_sees_submission; /* its working folder holds the submission's files */

    bool has_case_settings; /* a case may have files beside it that give its arguments and data */
    bool explains_each_failure; /* and not only the first, since each test has points of its own */
    const char *case_list;      /* the file that has to list every case, or null */
    const char *macro;          /* that is defined for all its programs in C and C++, or null */
};

enum validator_protocol {
    PROTOCOL_KATTIS,
    PROTOCOL_TESTLIB,
    PROTOCOL_TESTING_TOOL, /* see engine/run/testing_tool.h */
    PROTOCOL_CMS,
};

/* In its working folder, a driver says here how a call or some unit tests went. */
#define DRIVER_REPORT_FILE "judge-report"

/* A file that a submission must write in its working folder. */
struct output_file {
    char *name;
    char *path;          /* of what it should hold */
    bool from_reference; /* as for an answer */
    bool is_returned;    /* the driver of a call writes it, with the value that the call gave */
};

struct test_case {
    char *name;                    /* "secret/007" */
    char *input_path;              /* null if it is static, or an interactor needs none */
    char *answer_path;             /* null stands for an empty answer */
    struct program files;          /* put in the working folder of the submission */
    struct strlist args;           /* for the submission */
    struct strlist validator_args; /* for the output validator, or the static one */
    char *hint;
    char *description;
    size_t group;     /* the innermost group that holds it */
    double max_score; /* where its group scores single cases; INFINITY if there is no bound */
    bool sample;
    bool full_feedback;
    bool is_static; /* the static validator judges the source, and nothing is run */
    bool repeated;  /* see struct repeat */

    /* The input and the answer may have been saved with a byte-order mark, with CRLF or as UTF-16,
     * and are first read as their author will have meant them; see engine/run/test_file.h. */
    bool loose_text;
    bool add_last_newline; /* to an input that is text and lacks one */

    enum match_mode match;     /* for the default validator */
    unsigned unordered_levels; /* with MATCH_NOTATION, bit N frees the order of arrays N deep */
    int exit_code;             /* that the submission must end with */
    char *call;                /* code that is run in place of the submission's main, or null */
    char *returns; /* the value that it must give, unless that is left to the reference */
    ARRAY(struct output_file) output_files;
    bool any_output;            /* what it prints does not matter */
    bool answer_from_reference; /* an engine makes the file; see engine/run/reference_outputs.h */
    bool skips_validator;       /* the default one judges it, even if the problem has another */
};

/* A zeroed list is empty. */
struct test_cases {
    ARRAY(struct test_case) all;
};

/* How a group's score follows from those of the cases and groups directly in it. */
enum aggregation {
    AGGREGATE_PASS_FAIL, /* max_score if all were accepted, else 0 */
    AGGREGATE_SUM,
    AGGREGATE_MIN,
    AGGREGATE_MAX,     /* legacy only */
    AGGREGATE_AVERAGE, /* legacy only */
    AGGREGATE_CUSTOM,  /* legacy only: the problem's grader decides the verdict and the score */
    AGGREGATE_PRODUCT, /* max_score times the share that each part has of it */
};

/* What the legacy format's testdata.yaml says beyond the aggregation. */
struct legacy_grading {
    double accept_score;
    double reject_score;
    double min_score; /* the lower end of `range` */
    enum {
        LEGACY_WORST_ERROR,
        LEGACY_FIRST_ERROR,
        LEGACY_ALWAYS_ACCEPT
    } verdict_mode;
    bool ignore_sample;
    bool accept_if_any_accepted;
    struct strlist grader_args;
};

/* Unless the format scores samples, the root's score is that of its other groups and cases. */
struct group {
    char *name;    /* "secret/small"; "" for the root */
    size_t parent; /* NO_GROUP for the root */

    /* The cases in it and below it are problem.cases[first_case] up to, but not including,
     * problem.cases[end_case]. */
    size_t first_case;
    size_t end_case;

    enum aggregation aggregation;
    double max_score;       /* INFINITY if there is no bound */
    bool stop_on_reject;    /* skip the rest of the group once a case or a group in it has failed */
    ARRAY(size_t) required; /* earlier groups that must have passed for this one to be run */
    struct legacy_grading legacy;

    /* If this is above 0, a validator's multiplier is a cost: a case passes in full if that is no
     * more than this, and otherwise fails. */
    double threshold;
};

/* Each repeated case is run many times, each with a clock and a process id of its own. */
struct repeat {
    int runs;
    ARRAY(struct repeat_exception {
        char *language;
        int runs;
    }) exceptions;
};

/* Files that are added to every submission in one language, or in "default". */
struct inclusion {
    char *language;
    struct program files; /* its entry point, if it has one, starts the submission */
    char *imported_as;    /* the name of the file that these look for the submission in; or null */
};

/* How a CMS manager talks to a submission; see engine/run/communication.h. */
struct communication {
    int instances;     /* of the submission, which run at once; 0 if there is no manager */
    bool uses_streams; /* an instance has its FIFOs as stdin and stdout, and not as arguments */
};

/* An assignment's flags for one language, in place of the language's own. */
struct language_flags {
    char *language;
    struct strlist words;
};

/* Points that the teacher gives by hand. */
struct rubric_item {
    char *name;
    double points;
};

/* Text such as "{{n}}" that is replaced in the programs that the package brings. */
struct constant {
    char *sequence;
    char *value;
};

enum file_writing {
    WRITING_FORBIDDEN, /* the working folder holds the submission's files and is read-only */
    WRITING_ALLOWED,   /* the same, and it is writable */
    WRITING_UNSTATED,  /* the format has no rule: it is writable, and need not hold the source */
};

/* Files in a submission's working folder that take the place of its streams. */
struct named_files {
    char *input;  /* null for stdin */
    char *output; /* null for stdout */
};

/* What an engine has built and prepared for a problem, which goes when the problem does. */
struct problem_attachment {
    void (*release)(struct problem_attachment *attachment);
};

struct problem {
    char *name;  /* "sortcards" */
    char *title; /* "Sort Cards" */
    char *path;  /* the folder that holds it */
    enum problem_format format;
    struct format_rules rules;
    bool scoring;
    bool lower_is_better;    /* of its scores */
    bool points_are_percent; /* a Polygon checker's, of what the case is worth */
    bool interactive;
    bool keeps_dialogue; /* of an interaction, as evidence; it then has to pass through us */
    int passes;          /* the most passes of a multi-pass problem, else 1 */
    bool output_only;    /* a submission is its outputs; see model/handed_outputs.h */
    struct communication communication;

    struct limits limits; /* cpu_ns is 0 if it has to be derived from the example submissions */
    struct limits compile_limits;
    struct limits validator_limits;
    int64_t code_bytes; /* 0 for no limit */
    enum file_writing file_writing;
    struct named_files named_files;
    struct strlist languages; /* empty for all */

    ARRAY(struct test_case) cases; /* in the order of judging */
    struct test_cases unanswered;  /* inputs without an answer, which only a solver may have */
    ARRAY(struct group) groups;    /* the root first, and each group before those in it */
    struct repeat repeat;
    struct signature signature; /* absent if only programs are taken */

    /* With PROTOCOL_KATTIS and PROTOCOL_CMS an interactive problem's output validator is its
     * interactor too. */
    enum validator_protocol protocol;
    struct program output_validator; /* absent for the default validator */
    struct program interactor;       /* with the other protocols */
    struct program static_validator;
    struct program grader;
    ARRAY(struct inclusion) inclusions;
    ARRAY(struct constant) constants;

    ARRAY(struct language_flags) flags;
    bool built_by_make; /* with the submission's own Makefile */
    char *executable;   /* which of the programs that it makes is judged; may be null */
    char *prelude;      /* code that every call may use, or null */
    ARRAY(struct check) checks;
    ARRAY(struct rubric_item) rubric;
    struct program reference; /* an assignment's own; may be absent */

    /* Of the problem that an assignment builds on, whose contents it has taken over. */
    const struct problem *base; /* what is left of it; null if there is none */
    char *base_path;
    enum problem_format base_format;

    struct strlist notes; /* for every result: how the files were read, where that is not obvious */

    struct workspace unpacked;   /* holds the files of one that came as an archive */
    struct workspace made_files; /* holds the inputs and outputs that have no file of their own */
    struct problem_attachment *attachment; /* null unless an engine is working on it */
    atomic_size_t further_holders;         /* beyond the first */
};

void test_case_release(struct test_case *test);
void test_cases_release(struct test_cases *tests);
void problem_release(struct problem *problem);

/* A problem on the heap is shared by counting. It starts zeroed and with one holder, and is freed
 * with its builds when the last drops it. Any thread may hold or drop one, and it may be null. */
struct problem *problem_new(void);
const struct problem *problem_hold(const struct problem *problem);
void problem_drop(const struct problem *problem);

/* Whether it runs a program and compares just what that prints, so that another input and the
 * reference's output for it would make a case like it. */
bool test_case_is_plain(const struct test_case *test);

/* The output file that has the value of its call, or null if none is wanted. */
const struct output_file *test_case_returned_file(const struct test_case *test);

/* Whether the reference has to supply one of its outputs. */
bool test_case_needs_reference(const struct test_case *test);

/* NAME and COUNTS_AS are a language's own name, and the one that packages know it by. */
bool problem_takes_language(const struct problem *problem, const char *name, const char *counts_as);

/* Null if it has no case of this NAME, which may be null. */
const struct test_case *problem_find_case(const struct problem *problem, const char *name);

/* Its interactor, or else its output validator, which may be absent too. */
const struct program *problem_judging_program(const struct problem *problem);

bool problem_has_calls(const struct problem *problem);

/* Whether it has calls or unit tests, which bring a main of their own. */
bool problem_tests_functions(const struct problem *problem);

/* Whether some case runs a submission from its own start. */
bool problem_runs_programs(const struct problem *problem);

/* What its cases and its checks are worth together, without the rubric. */
double problem_max_score(const struct problem *problem);

/* How often a repeated case is run for a submission in LANGUAGE. */
int problem_runs(const struct problem *problem, const char *language);

/* What is added to a submission in LANGUAGE, or just its files; or null. */
const struct inclusion *problem_find_inclusion(const struct problem *problem, const char *language);
const struct program *problem_inclusion(const struct problem *problem, const char *language);

/* Replaces the constant sequences in TEXT, but not any in their values. Text that would grow beyond
 * LIMIT bytes is an input error. */
MUST_CHECK int problem_replace_constants(const struct problem *problem, struct buffer *text,
                                         size_t limit, struct error *error);
