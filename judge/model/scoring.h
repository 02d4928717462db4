/* What one case and one group are worth, by the rules of the problem's format. */
#pragma once

#include "base/error.h"
#include "model/tally.h"

/* The share of its points, from 0 to 1, that a CMS checker gave a case, or a Polygon checker
 * as a percentage. It is 1 for any other case. */
double score_share(const struct problem *problem, const struct case_result *outcome);

/* In a GROUP with a threshold, takes the award of an accepted case for its *COST, and returns
 * whether that is low enough. Returns true for any other case. */
bool score_meet_threshold(const struct group *group, struct case_result *outcome, double *cost);

/* Whether a Polygon checker gave a case some points, not a percentage, and fewer than it has, in a
 * group that is all or nothing. */
bool score_falls_short(const struct problem *problem, const struct test_case *item,
                       const struct case_result *outcome);

/* The score of a case that was judged, or NO_SCORE if it gets none. It fails if the validator's
 * award breaks the rules. */
MUST_CHECK int score_case(const struct problem *problem, const struct test_case *item,
                          const struct case_result *outcome, double *score, struct error *error);

/* The grade of a group with at least one part. A part with NO_SCORE counts toward the verdict only.
 * In place of a custom grader, this gives the verdict of the first part that failed. */
struct grade score_group(const struct problem *problem, const struct group *group,
                         const struct grade *parts, size_t count);

/* Takes the rounding error out of a score that is at an end of the group's range. It fails if the
 * score is outside the range. */
MUST_CHECK int score_settle(const struct problem *problem, const struct group *group,
                            struct grade *grade, struct error *error);
