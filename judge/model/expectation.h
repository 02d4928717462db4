/* What a package expects of an example submission, in one form for every format. */
#pragma once

#include "base/strlist.h"
#include "model/result.h"

/* A set of verdicts is a union of these. An MLE also counts as an RTE, and an OLE as an RTE or a
 * WA, since most formats know only four verdicts. */
#define VERDICT_BIT(verdict) (1U << (verdict))

enum {
    ONLY_AC = VERDICT_BIT(VERDICT_AC),
    ONLY_WA = VERDICT_BIT(VERDICT_WA),
    ONLY_TLE = VERDICT_BIT(VERDICT_TLE),
    ONLY_MLE = VERDICT_BIT(VERDICT_MLE),
    ONLY_OLE = VERDICT_BIT(VERDICT_OLE),
    ONLY_RTE = VERDICT_BIT(VERDICT_RTE),
    ONLY_CE = VERDICT_BIT(VERDICT_CE),
};

/* One rule. An empty set asks for nothing, so a zeroed rule always holds. */
struct expectation {
    char *origin; /* where it is stated: "submissions.yaml:12", "the folder accepted" */

    /* Globs for the cases or groups that it is about; empty for the whole. A case is covered if
     * its name, or that of a folder above it, matches. */
    struct strlist scope;

    unsigned permitted;  /* every covered case has one of these */
    unsigned required;   /* some covered case has one of these */
    unsigned final;      /* the result's aggregate_verdict is one of these */
    bool final_suffices; /* the two sets above are asked only if `final` does not hold */
    char *message;       /* the judge_message of some covered case holds this */

    bool has_score; /* the score of the whole, or of each group in scope, is within the bounds */
    double min_score;
    double max_score;
    bool partial; /* the score of the whole is not within the bounds, but outside them */

    bool passes_checks; /* no check of an assignment fails */

    bool advisory; /* breaking it deserves only a warning */

    /* Whether the slowest covered case bounds the time limit from below, or from above. */
    bool lower_bound;
    bool upper_bound;
};

struct expectations {
    ARRAY(struct expectation) rules;
};

void expectation_release(struct expectation *rule);
void expectations_release(struct expectations *expectations);

bool expectation_covers(const struct expectation *rule, const char *case_name);

/* Whether they can be checked only against a result that has every case, past stopping points. */
bool expectations_need_all_cases(const struct expectations *expectations);

/* Whether RESULT, which stopped where the problem's rules stop, could yet be as expected with every
 * case. */
bool expectations_want_all_cases(const struct expectations *expectations,
                                 const struct result *result);

/* For people and records: "AC", "WA", "TLE or RTE", "partial score". */
char *expectations_describe(const struct expectations *expectations);

/* Returns whether RESULT is as expected. Adds a line to REASONS for each way in which it is not,
 * and one to WARNINGS for each advisory rule that it breaks. A JE is never expected, and a CE only
 * if a rule's `final` has it. */
bool expectations_check(const struct expectations *expectations, const struct result *result,
                        struct strlist *reasons, struct strlist *warnings);
