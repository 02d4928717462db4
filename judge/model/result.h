/* What judging one submission gave. Strings are UTF-8 with anything unprintable already escaped,
 * apart from line ends in those that may have several lines. Buffers hold raw bytes. */
#pragma once

#include <math.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/strlist.h"
#include "model/check.h"
#include "model/diagnosis.h"
#include "model/limits.h"
#include "model/match.h"
#include "model/verdict.h"

/* Scores are doubles. This stands for none, and INFINITY for a maximum without a bound. */
#define NO_SCORE ((double)NAN)
#define PASS_FAIL_SCORE 100.0 /* the most in a problem that has no scores of its own */

/* A line of output, or the part of it around a difference. */
struct excerpt {
    struct buffer text; /* with its line end, if that is in reach */
    int64_t line;       /* from 1 */
    size_t highlight;   /* the offset in text where the difference begins; may be its length */
    size_t highlight_length;
    bool cut_before; /* the line begins before text does */
    bool cut_after;  /* the line goes on after text */
    bool ended;      /* the difference is that the file ends here */
};

/* Where an output first departs from the answer. */
struct difference {
    struct excerpt expected;
    struct excerpt actual;
};

/* The start of something that may be long. */
struct sample {
    struct buffer start;
    int64_t total_bytes;
};

/* What a person needs in order to see why a case failed. */
struct evidence {
    char *call;
    struct strlist args; /* as the program got them, not escaped */
    ARRAY(struct shown_file {
        char *name;
        struct sample contents;
    }) files; /* the first few that it was given */
    struct sample input;
    struct sample output;
    char *output_file; /* that the output and the answer are those of; null for stdout */
    enum match_mode match;
    struct sample answer;   /* only for a way to match in which a difference shows too little */
    struct buffer errors;   /* stderr; the middle of a long one is left out */
    struct buffer dialogue; /* see model/dialogue.h */
    bool has_difference;
    struct difference difference;
    char *hint;
    struct diagnosis diagnosis;
};

/* What a validator said that an accepted case is worth. */
enum award_kind {
    AWARD_NONE,
    AWARD_SCORE,
    AWARD_UNKNOWN, /* it left the points to a scorer that is not in the package */
    AWARD_MULTIPLIER,
};

struct award {
    enum award_kind kind;
    double value;
};

struct case_result {
    char *name;
    enum verdict verdict;
    int64_t cpu_ns; /* of repeated runs or passes, these three are the largest */
    int64_t wall_ns;
    int64_t memory_bytes;
    int exit_code;
    int signal; /* 0 if the program exited */
    int runs;   /* of a repeated case, else 0 */
    bool cached;
    bool borderline; /* two runs of it disagreed about the time limit */
    bool wall_clock; /* the TLE is for elapsed time, not CPU time */
    bool stack_ran_out;
    bool process_denied;     /* it tried to start a process beyond its allowance */
    bool stray_exit;         /* its exit code was overlooked, or is its only fault */
    bool extra_text;         /* the same for prompts in its output; see model/leniency.h */
    bool needs_last_newline; /* it failed, and would pass if its input ended with a newline */
    unsigned text_quirks;    /* how its files had to be converted; see codec/encoding.h */
    struct award award;
    bool partly_right;    /* accepted, for only a share of its points, in Polygon or CMS */
    double score;         /* NO_SCORE unless its group scores single cases */
    char *message;        /* one line; null if there is nothing to say */
    char *judge_message;  /* judgemessage.txt, or what a failed validator wrote to stderr */
    char *team_message;   /* teammessage.txt */
    struct buffer errors; /* the end of its stderr, if the job asked for that of every case */
    /* In a finished result, only for the case that result_failure names, and for a few more if the
     * problem explains each failure. */
    struct evidence *evidence;
};

struct group_result {
    char *name;
    enum verdict verdict; /* VERDICT_NONE if it was not run */
    double score;
    double max_score;
    char *message; /* why it was not run, or what its validator remarked; or null */
};

struct result {
    char *problem;
    char *submission;
    char *language;
    enum verdict verdict; /* of the first case that failed, else AC; any JE comes first */

    /* The verdict of the root group by the format's own rules, which may accept a submission that
     * failed some cases. */
    enum verdict aggregate_verdict;
    double score;
    double max_score;
    bool scoring;
    bool complete; /* no case was left out by choice */
    char *message;
    struct limits limits;
    char *sandbox;
    struct strlist notes;
    char *source_note;     /* the one of them that tells only of the source, or null */
    char *compiler_output; /* or null */
    bool build_cached;
    bool clock_unshifted; /* repeated runs saw the true clock, so they may have had one seed */
    size_t chosen_cases;  /* how many there would be without a stopping point */
    ARRAY(struct group_result) groups; /* in the problem's order, without the root */
    ARRAY(struct case_result) cases;   /* in the problem's order */
    struct check_results checks;       /* likewise; they change the score, but not the verdict */

    /* Runs whose output nothing checks. Each has evidence, and VERDICT_NONE unless it failed. They
     * change neither the score nor the verdict. */
    ARRAY(struct case_result) trials;
    char *unmet_check; /* a required one that failed, or null */
};

void difference_release(struct difference *difference);
void evidence_free(struct evidence *evidence);

void case_result_release(struct case_result *result);
void case_result_copy(struct case_result *copy, const struct case_result *original);

void result_release(struct result *result);

/* The case that gave the result its verdict: the first JE, else the first that failed, else
 * null. */
const struct case_result *result_failure(const struct result *result);

/* Whether its verdict is AC, and no check failed. */
bool result_passed(const struct result *result);

/* Whether something was run, and no case, check or trial failed. */
bool result_is_clean(const struct result *result);

/* The diagnosis of the case that result_failure names, or null if there is none. */
const struct diagnosis *result_diagnosis(const struct result *result);
