/* The rules of a problem, applied to case results in the problem's order: which case counts next,
 * and what the groups and the whole are worth.
 *
 * Cases may be run in any order and ahead of need. Only those that the tally asks for enter the
 * result, which is why it does not depend on the number of workers. */
#pragma once

#include "base/error.h"
#include "model/problem.h"
#include "model/result.h"

/* The verdict and the score of a case or a group, as a grader sees it. */
struct grade {
    enum verdict verdict;
    double score;
};

/* Runs the problem's own grader on the PARTS of a group whose aggregation is AGGREGATE_CUSTOM. */
typedef int tally_grader(void *context, const struct group *group, const struct grade *parts,
                         size_t count, struct grade *outcome, struct error *error);

struct tally_options {
    const bool *chosen;     /* for each case, whether it is to be judged; null for all */
    bool all;               /* judge past the stopping points; the scores stay as they would be */
    bool every_group_stops; /* as if each had stop_on_reject */
};

/* The tally fills in RESULT, which must outlive it, as must PROBLEM and OPTIONS->chosen. */
struct tally *tally_new(const struct problem *problem, const struct tally_options *options,
                        struct result *result);
void tally_free(struct tally *tally);

/* The index of the case whose result is needed next, or the number of cases once none is. It
 * never goes down. */
size_t tally_next(const struct tally *tally);

/* Takes the result of the case that tally_next names, gives it its name and score, and adds it to
 * the result. An award that the rules forbid turns it into a JE. After a JE no case is needed.
 * Evidence is kept only for the case that result_failure will name. GRADER may be called, with
 * CONTEXT, for each group that this case ends; its failure is a JE of the whole. */
void tally_add_take(struct tally *tally, struct case_result *outcome, tally_grader *grader,
                    void *context);

/* Once no case is needed, sets the result's groups, verdicts, scores, message, `scoring`,
 * `complete` and `chosen_cases`. */
void tally_finish(struct tally *tally);

/* In place of all the above, for a submission that could not be run: VERDICT is CE or JE. */
void tally_refuse(const struct problem *problem, const struct tally_options *options,
                  enum verdict verdict, const char *message, struct result *result);
