/* From a result to a mark. */
#pragma once

#include "classroom/assemble/handin.h"
#include "classroom/marks/policy.h"

/* Sets the status, the reason, the verdict and the score of MARK from RESULT, in which every case
 * was run. The result of a pass-fail problem gets the score that the policy gives it. */
void marking_assess(struct mark *mark, struct result *result, const struct problem *problem,
                    const struct policy *policy);

/* The score that marking_assess would give, or NO_SCORE. */
double marking_score(const struct result *result, const struct problem *problem,
                     const struct policy *policy);

/* Whether no other program could be said to do better. */
bool marking_is_full(const struct result *result);

/* Gives MARK no score, for a reason. */
void marking_withhold(struct mark *mark, enum mark_status status, const char *reason);

/* Has a mark that was graded reviewed instead, unless DOUBT is null. */
void marking_doubt(struct mark *mark, const char *doubt);

/* Has MARK reviewed if CANDIDATE, which lost points in RESULT, may have lost them to a guess of the
 * judge's: about its encoding, its data, or whether its function or its main was meant. */
void marking_doubt_program(struct mark *mark, const struct candidate_program *candidate,
                           const struct result *result, const struct problem *problem);

/* Whether CANDIDATE should count in place of BEST, which is of an earlier attempt. One that needs
 * review might be the best, unless the other has MAX_SCORE. */
bool marking_prefers(const struct mark *candidate, const struct mark *best, double max_score);

/* Applies the teacher's entries and the policy for missing work to the marks of SHEET, which are as
 * they were judged, and adds them up. */
void marking_settle(struct mark_sheet *sheet, const struct class_marks *marks);
