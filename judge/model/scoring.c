/* The rules of scoring: "Result aggregation" in the 2025-09 format, and the default grader in the
 * legacy one. */
#include "model/scoring.h"

/* Relative. Far above the rounding error of a sum, and far below a difference that anyone means. */
#define ROUNDING_SLACK 1e-9

/* Absolute. Legacy packages were tested with a grader that rounds to six decimals. */
#define LEGACY_SLACK 5e-7

static double snapped(double score, double bound, double slack)
{
    bool near = isfinite(bound) && fabs(score - bound) <= slack + ROUNDING_SLACK * fabs(bound);
    return near ? bound : score;
}

static int score_legacy_case(const struct legacy_grading *grading,
                             const struct case_result *outcome, double *score, struct error *error)
{
    if (outcome->verdict != VERDICT_AC)
        *score = grading->reject_score;
    else if (outcome->award.kind != AWARD_SCORE)
        *score = grading->accept_score;
    else if (isfinite(outcome->award.value))
        *score = outcome->award.value;
    else
        return error_system(error, "the validator gave a score that is not a finite number");
    return 0;
}

static int score_accepted_case(double maximum, struct award award, double *score,
                               struct error *error)
{
    if (award.kind == AWARD_NONE) {
        *score = maximum;
        if (isinf(maximum))
            return error_system(error, "the validator gave no score, and the case has no maximum");
    } else if (award.kind == AWARD_MULTIPLIER) {
        *score = award.value * maximum;
        if (isinf(maximum))
            return error_system(error, "the validator gave a score multiplier, but the case has no "
                                       "maximum");
        if (!(award.value >= 0 && award.value <= 1))
            return error_system(error, "the validator's score multiplier %.12g is not from 0 to 1",
                                award.value);
    } else {
        *score = snapped(award.value, maximum, 0);
        if (!isfinite(*score) || *score < 0)
            return error_system(error, "the validator's score %.12g is negative or not finite",
                                *score);
        if (*score > maximum)
            return error_system(error, "the validator's score %.12g exceeds the maximum of %.12g",
                                *score, maximum);
    }
    return 0;
}

static struct award award_of(const struct problem *problem, const struct case_result *outcome)
{
    if (problem->points_are_percent && outcome->award.kind == AWARD_SCORE)
        return (struct award){AWARD_MULTIPLIER, outcome->award.value / 100};
    return outcome->award;
}

double score_share(const struct problem *problem, const struct case_result *outcome)
{
    struct award award = award_of(problem, outcome);
    bool has_share = problem->rules.awards_ignore_groups && outcome->verdict == VERDICT_AC &&
                     award.kind == AWARD_MULTIPLIER;
    return has_share ? fmin(snapped(award.value, 1, 0), 1) : 1;
}

bool score_meet_threshold(const struct group *group, struct case_result *outcome, double *cost)
{
    if (group->threshold == 0 || outcome->verdict != VERDICT_AC)
        return true;
    *cost = outcome->award.kind == AWARD_MULTIPLIER ? outcome->award.value : 1;
    outcome->award = (struct award){0};
    return *cost <= group->threshold;
}

bool score_falls_short(const struct problem *problem, const struct test_case *item,
                       const struct case_result *outcome)
{
    if (!problem->rules.awards_ignore_groups || outcome->verdict != VERDICT_AC ||
        problem->groups.items[item->group].aggregation != AGGREGATE_PASS_FAIL)
        return false;
    struct award award = award_of(problem, outcome);
    double full = item->max_score;
    return award.kind == AWARD_SCORE && isfinite(full) && snapped(award.value, full, 0) < full;
}

int score_case(const struct problem *problem, const struct test_case *item,
               const struct case_result *outcome, double *score, struct error *error)
{
    const struct group *group = &problem->groups.items[item->group];
    *score = NO_SCORE;
    if (!problem->scoring || outcome->verdict == VERDICT_JE || outcome->award.kind == AWARD_UNKNOWN)
        return 0;
    if (problem->rules.has_legacy_grading)
        return score_legacy_case(&group->legacy, outcome, score, error);

    bool ignores_groups = problem->rules.awards_ignore_groups;
    bool awarded = outcome->award.kind != AWARD_NONE;
    if (group->aggregation == AGGREGATE_PASS_FAIL) {
        if (awarded && !ignores_groups)
            return error_system(error, "the validator gave a score in a pass-fail group");
        return 0;
    }
    /* Other verdicts may follow an award: an interactive submission can crash after its answer. */
    if (outcome->verdict == VERDICT_WA && awarded)
        return error_system(error, "the validator gave a score to an output that it rejected");
    if (outcome->verdict != VERDICT_AC || (ignores_groups && !awarded && isinf(item->max_score))) {
        *score = 0;
        return 0;
    }
    return score_accepted_case(item->max_score, award_of(problem, outcome), score, error);
}

static bool any_has(const struct grade *parts, size_t count, enum verdict verdict)
{
    for (size_t i = 0; i < count; i++) {
        if (parts[i].verdict == verdict)
            return true;
    }
    return false;
}

static enum verdict first_error(const struct grade *parts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (parts[i].verdict != VERDICT_AC)
            return parts[i].verdict;
    }
    return VERDICT_AC;
}

static enum verdict legacy_verdict(const struct legacy_grading *grading, const struct grade *parts,
                                   size_t count)
{
    static const enum verdict worst_first[] = {VERDICT_RTE, VERDICT_MLE, VERDICT_TLE, VERDICT_OLE};
    if (grading->verdict_mode == LEGACY_ALWAYS_ACCEPT ||
        (grading->accept_if_any_accepted && any_has(parts, count, VERDICT_AC)))
        return VERDICT_AC;
    if (grading->verdict_mode == LEGACY_WORST_ERROR) {
        for (size_t i = 0; i < COUNT_OF(worst_first); i++) {
            if (any_has(parts, count, worst_first[i]))
                return worst_first[i];
        }
    }
    return first_error(parts, count);
}

static double aggregate(const struct group *group, const struct grade *parts, size_t count)
{
    long double sum = 0;
    double product = group->max_score;
    double least = INFINITY;
    double most = -INFINITY;
    size_t scored = 0;
    bool passed = true;
    for (const struct grade *part = parts; part < parts + count; part++) {
        if (isnan(part->score))
            continue;
        sum += part->score;
        product *= group->max_score > 0 ? part->score / group->max_score : 0;
        least = fmin(least, part->score);
        most = fmax(most, part->score);
        passed &= part->verdict == VERDICT_AC;
        scored++;
    }
    if (scored == 0)
        return 0;
    switch (group->aggregation) {
    case AGGREGATE_PASS_FAIL:
        return passed ? group->max_score : 0;
    case AGGREGATE_SUM:
        return (double)sum;
    case AGGREGATE_MIN:
        return least;
    case AGGREGATE_MAX:
        return most;
    case AGGREGATE_AVERAGE:
        return (double)(sum / (long double)scored);
    case AGGREGATE_PRODUCT:
        return product;
    case AGGREGATE_CUSTOM:
        break;
    }
    return 0;
}

struct grade score_group(const struct problem *problem, const struct group *group,
                         const struct grade *parts, size_t count)
{
    if (!problem->rules.has_legacy_grading || group->aggregation == AGGREGATE_CUSTOM)
        return (struct grade){first_error(parts, count), aggregate(group, parts, count)};

    /* Groups inherit the flag, but it means something only at the root. */
    if (group->legacy.ignore_sample && group->parent == NO_GROUP && count > 1) {
        parts++;
        count--;
    }
    return (struct grade){legacy_verdict(&group->legacy, parts, count),
                          aggregate(group, parts, count)};
}

int score_settle(const struct problem *problem, const struct group *group, struct grade *grade,
                 struct error *error)
{
    bool legacy = problem->rules.has_legacy_grading;
    double minimum = legacy ? group->legacy.min_score : 0;
    double slack = legacy ? LEGACY_SLACK : 0;
    grade->score = snapped(snapped(grade->score, minimum, slack), group->max_score, slack);
    if (!isfinite(grade->score))
        return error_system(error, "the score is not a finite number");
    /* A range such as "1 100" describes the scores of accepted submissions. */
    if (legacy && grade->verdict != VERDICT_AC)
        return 0;
    if (grade->score > group->max_score)
        return error_system(error, "the score %.12g exceeds the maximum of %.12g", grade->score,
                            group->max_score);
    if (grade->score < minimum)
        return error_system(error, "the score %.12g is below the minimum of %.12g", grade->score,
                            minimum);
    return 0;
}
