/* From a result to a mark. */
#pragma once

#include "classroom/policy.h"

/* Sets the status, the reason, the verdict and the score of MARK from RESULT, in which every case
 * was run. The result of a pass-fail problem gets the score that the policy gives it. */
void marking_assess(struct mark *mark, struct result *result, const struct problem *problem,
                    const struct policy *policy);

/* Gives MARK no score, for a reason. */
void marking_withhold(struct mark *mark, enum mark_status status, const char *reason);

/* Whether CANDIDATE should count in place of BEST, which is of an earlier attempt. One that needs
 * review might be the best, unless the other has MAX_SCORE. */
bool marking_prefers(const struct mark *candidate, const struct mark *best, double max_score);

/* Applies the teacher's override, and the policy for missing work. */
void marking_settle(struct mark *mark, const struct policy *policy);
