/* What tally.c finds on its walk, and tally_summary.c puts in the result. */
#pragma once

#include "model/tally.h"

#define NO_CASE SIZE_MAX

struct standing {
    size_t chosen_cases;
    bool unscored; /* it holds only samples, in a format that gives them no score */
    ARRAY(struct grade) parts;
    enum verdict barrier;  /* of the failure that raised it; VERDICT_NONE while there is none */
    char *barrier_reason;  /* "secret/007 failed" */
    bool barred;           /* the barrier was there before its first case */
    enum verdict observed; /* of its first case that failed, else AC if one was judged */
    size_t last_result;    /* the index in result.cases of the last case judged in it */
    struct grade grade;    /* once it is closed; VERDICT_NONE if it had no part */

    /* In a Polygon group no case earns a larger share of its points than the worst case of the
     * groups that it requires, and one that is scored as a whole earns the share of its worst. */
    double most_share;
    double least_share;
};

struct tally {
    const struct problem *problem;
    struct tally_options options;
    struct result *result;
    struct standing *standings; /* one for each group */

    size_t next_case;
    size_t next_group; /* the first that has not been entered */
    size_t open_group; /* the innermost that has been entered and not closed */

    size_t first_failure; /* an index in result.cases */
    size_t explained;     /* further failures that have kept their evidence */
    enum verdict halt;    /* CE or JE, if that ended the walk */
    char *halt_message;
    bool score_unknown; /* a case has AWARD_UNKNOWN */
};

static inline const struct group *group_at(const struct tally *tally, size_t index)
{
    return &tally->problem->groups.items[index];
}

static inline bool is_complete(const struct tally *tally, size_t index)
{
    const struct group *group = group_at(tally, index);
    return tally->standings[index].chosen_cases == group->end_case - group->first_case;
}

static inline char *describe_failure(const struct case_result *outcome)
{
    const char *cause = outcome->message ? outcome->message : verdict_title(outcome->verdict);
    return xasprintf("%s: %s", outcome->name, cause);
}
