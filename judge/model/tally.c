/* A walk through a problem's groups and cases, which pauses wherever it needs a case's result.
 *
 * A group may have a barrier: a failure in it that stops it, or one outside it that keeps it from
 * being run. What lies behind a barrier earns nothing. With `all` it is judged even so, which is
 * the only difference that `all` makes. */
#include "model/tally.h"

#include <assert.h>

#include "model/scoring.h"
#include "model/tally_state.h"

struct grader {
    tally_grader *run;
    void *context;
};

static bool failed(enum verdict verdict)
{
    return verdict != VERDICT_NONE && verdict != VERDICT_AC;
}

static bool is_chosen(const struct tally *tally, size_t index)
{
    return !tally->options.chosen || tally->options.chosen[index];
}

static void halt_take(struct tally *tally, enum verdict verdict, char *message)
{
    tally->halt = verdict;
    tally->halt_message = message;
    tally->next_case = tally->problem->cases.count;
}

static void raise_barrier(struct standing *standing, enum verdict verdict, char *reason)
{
    standing->barrier = verdict;
    standing->barrier_reason = reason;
}

static bool stops_open_group(const struct tally *tally, struct grade grade)
{
    const struct group *group = group_at(tally, tally->open_group);
    /* Where stopping only saves time, it must not cost points. A group that failed and still has a
     * score does not settle a minimum. */
    if (!tally->problem->rules.stopping_drops_cases && group->aggregation == AGGREGATE_MIN &&
        grade.score > 0)
        return false;
    return (group->stop_on_reject || tally->options.every_group_stops) && failed(grade.verdict);
}

/* Adds the grade of a case or a group to the open group. */
static void add_part(struct tally *tally, const char *name, struct grade grade, bool unscored)
{
    struct standing *standing = &tally->standings[tally->open_group];
    if (standing->barrier != VERDICT_NONE) {
        /* A legacy grader is shown only what was judged. Elsewhere the rest counts as failed. */
        if (tally->problem->rules.stopping_drops_cases)
            return;
        grade = (struct grade){standing->barrier, 0};
    } else if (stops_open_group(tally, grade)) {
        raise_barrier(standing, grade.verdict, xasprintf("%s failed", name));
    }
    if (unscored)
        grade.score = NO_SCORE;
    else if (isnan(grade.score))
        grade.score = 0;
    ARRAY_PUSH(&standing->parts, grade);
}

static void enter_group(struct tally *tally)
{
    tally->open_group = tally->next_group++;
    const struct group *group = group_at(tally, tally->open_group);
    struct standing *standing = &tally->standings[tally->open_group];
    const struct standing *parent = &tally->standings[group->parent];
    if (parent->barrier != VERDICT_NONE)
        raise_barrier(standing, parent->barrier, xstrdup(parent->barrier_reason));
    ARRAY_EACH (required, &group->required) {
        enum verdict verdict = tally->standings[*required].grade.verdict;
        standing->most_share = fmin(standing->most_share, tally->standings[*required].least_share);
        if (standing->barrier == VERDICT_NONE && failed(verdict))
            raise_barrier(standing, verdict,
                          xasprintf("%s has to pass first", group_at(tally, *required)->name));
    }
    standing->least_share = standing->most_share;
    standing->barred = standing->barrier != VERDICT_NONE;
}

static int run_grader(const struct grader *grader, const struct group *group,
                      struct standing *standing, struct error *error)
{
    if (!grader->run)
        return error_system(error, "there is no grader");
    if (grader->run(grader->context, group, standing->parts.items, standing->parts.count,
                    &standing->grade, error) < 0)
        return -1;
    if (standing->grade.verdict == VERDICT_JE)
        return error_system(error, "the grader reported a judge error");
    return 0;
}

static int grade_group(struct tally *tally, size_t index, const struct grader *grader,
                       struct error *error)
{
    const struct group *group = group_at(tally, index);
    struct standing *standing = &tally->standings[index];
    if (standing->chosen_cases == 0)
        return 0;
    if (standing->barred) {
        standing->grade = (struct grade){standing->barrier, 0};
        return 0;
    }
    standing->grade =
        score_group(tally->problem, group, standing->parts.items, standing->parts.count);
    if (group->aggregation == AGGREGATE_PASS_FAIL)
        standing->grade.score *= standing->least_share;

    /* Graders and ranges are written for whole groups. */
    if (!is_complete(tally, index))
        return 0;
    if (group->aggregation == AGGREGATE_CUSTOM && run_grader(grader, group, standing, error) < 0)
        return -1;
    if (!tally->problem->scoring || standing->unscored)
        return 0;
    return score_settle(tally->problem, group, &standing->grade, error);
}

static void note_verdict(struct standing *standing, enum verdict verdict)
{
    if (verdict != VERDICT_NONE && !failed(standing->observed))
        standing->observed = verdict;
}

static void close_group(struct tally *tally, const struct grader *grader)
{
    const struct group *group = group_at(tally, tally->open_group);
    struct standing *standing = &tally->standings[tally->open_group];
    AUTO(error) error = {0};
    if (grade_group(tally, tally->open_group, grader, &error) < 0) {
        const char *name = *group->name ? group->name : "the whole problem";
        halt_take(tally, VERDICT_JE, xasprintf("%s: %s", name, error.message));
        return;
    }
    tally->open_group = group->parent;
    if (group->parent == NO_GROUP || standing->chosen_cases == 0)
        return;
    note_verdict(&tally->standings[group->parent], standing->observed);
    add_part(tally, group->name, standing->grade, standing->unscored);
}

static bool is_unscored(const struct tally *tally, const struct test_case *item)
{
    if (!item->sample || tally->problem->rules.scores_samples)
        return false;
    return item->group == 0 || tally->standings[item->group].unscored;
}

static bool is_at_group_start(const struct tally *tally)
{
    if (tally->next_group == tally->problem->groups.count)
        return false;
    const struct group *group = group_at(tally, tally->next_group);
    return group->parent == tally->open_group && group->first_case <= tally->next_case;
}

/* Walks on to the next case that is needed, or to the end. */
static void advance(struct tally *tally, const struct grader *grader)
{
    while (tally->halt == VERDICT_NONE && tally->open_group != NO_GROUP) {
        if (is_at_group_start(tally)) {
            enter_group(tally);
        } else if (tally->next_case >= group_at(tally, tally->open_group)->end_case) {
            close_group(tally, grader);
        } else if (!is_chosen(tally, tally->next_case)) {
            tally->next_case++;
        } else if (tally->options.all ||
                   tally->standings[tally->open_group].barrier == VERDICT_NONE) {
            return;
        } else {
            const struct test_case *item = &tally->problem->cases.items[tally->next_case++];
            add_part(tally, item->name, (struct grade){0}, is_unscored(tally, item));
        }
    }
}

struct tally *tally_new(const struct problem *problem, const struct tally_options *options,
                        struct result *result)
{
    assert(problem->groups.count > 0);
    struct tally *tally = xmalloc(sizeof *tally);
    *tally = (struct tally){
        .problem = problem,
        .options = *options,
        .result = result,
        .standings = xcalloc(problem->groups.count, sizeof *tally->standings),
        .next_group = 1,
        .first_failure = NO_CASE,
    };
    for (size_t index = 0; index < problem->groups.count; index++) {
        const struct group *group = group_at(tally, index);
        struct standing *standing = &tally->standings[index];
        standing->most_share = standing->least_share = 1;
        bool only_samples = true;
        for (size_t i = group->first_case; i < group->end_case; i++) {
            standing->chosen_cases += is_chosen(tally, i);
            only_samples &= problem->cases.items[i].sample;
        }
        standing->unscored = only_samples && index > 0 && !problem->rules.scores_samples;
    }
    /* An assignment may have nothing but checks. */
    if (problem->cases.count == 0 && problem->checks.count > 0)
        tally->standings[0].observed = tally->standings[0].grade.verdict = VERDICT_AC;
    advance(tally, &(struct grader){0});
    return tally;
}

void tally_free(struct tally *tally)
{
    if (!tally)
        return;
    for (size_t index = 0; index < tally->problem->groups.count; index++) {
        ARRAY_RELEASE(&tally->standings[index].parts);
        free(tally->standings[index].barrier_reason);
    }
    free(tally->standings);
    free(tally->halt_message);
    free(tally);
}

size_t tally_next(const struct tally *tally)
{
    return tally->next_case;
}

static void give_score(struct tally *tally, const struct test_case *item,
                       struct case_result *outcome)
{
    AUTO(error) error = {0};
    struct standing *standing = &tally->standings[item->group];
    const struct group *group = group_at(tally, item->group);
    double cost;
    if (!score_meet_threshold(group, outcome, &cost)) {
        outcome->verdict = VERDICT_WA;
        replace_take(&outcome->message, xasprintf("its outcome %g is above the threshold of %g",
                                                  cost, group->threshold));
    }
    double share = score_share(tally->problem, outcome);
    standing->least_share = fmin(standing->least_share, share);
    outcome->partly_right = share < 1;
    outcome->score = NO_SCORE;
    if (is_unscored(tally, item))
        return;
    tally->score_unknown |= outcome->verdict == VERDICT_AC && outcome->award.kind == AWARD_UNKNOWN;
    if (score_falls_short(tally->problem, item, outcome)) {
        outcome->verdict = VERDICT_WA;
        replace_take(&outcome->message,
                     xstrdup("only partly right, and its group is all or nothing"));
    }
    if (score_case(tally->problem, item, outcome, &outcome->score, &error) < 0) {
        outcome->verdict = VERDICT_JE;
        outcome->score = NO_SCORE;
        replace_take(&outcome->message, TAKE(error.message));
    } else if (!isnan(outcome->score) && standing->barrier != VERDICT_NONE) {
        outcome->score = 0;
    } else if (!isnan(outcome->score) && standing->most_share < 1) {
        outcome->score = fmin(outcome->score, standing->most_share * item->max_score);
    }
}

/* Of a secret case, a student would get nothing more from it but the hint. */
static bool keeps_further_evidence(struct tally *tally, const struct test_case *test,
                                   const struct case_result *outcome)
{
    enum {
        FURTHER_EXPLAINED = 9
    };
    return tally->problem->rules.explains_each_failure && failed(outcome->verdict) &&
           (test->full_feedback || test->hint) && tally->explained++ < FURTHER_EXPLAINED;
}

/* Called before OUTCOME joins the result. */
static void thin_out_evidence(struct tally *tally, const struct test_case *test,
                              struct case_result *outcome)
{
    if (failed(outcome->verdict) && tally->first_failure == NO_CASE)
        tally->first_failure = tally->result->cases.count;
    else if (outcome->verdict == VERDICT_JE)
        evidence_free(TAKE(tally->result->cases.items[tally->first_failure].evidence));
    else if (!keeps_further_evidence(tally, test, outcome))
        evidence_free(TAKE(outcome->evidence));
}

void tally_add_take(struct tally *tally, struct case_result *outcome, tally_grader *grader,
                    void *context)
{
    assert(tally->next_case < tally->problem->cases.count && outcome->verdict != VERDICT_NONE);
    const struct test_case *item = &tally->problem->cases.items[tally->next_case++];
    assert(item->group == tally->open_group);
    replace_take(&outcome->name, xstrdup(item->name));
    give_score(tally, item, outcome);
    thin_out_evidence(tally, item, outcome);

    struct standing *standing = &tally->standings[item->group];
    note_verdict(standing, outcome->verdict);
    standing->last_result = tally->result->cases.count;
    if (outcome->verdict == VERDICT_JE)
        halt_take(tally, VERDICT_JE, describe_failure(outcome));
    else
        add_part(tally, item->name, (struct grade){outcome->verdict, outcome->score},
                 is_unscored(tally, item));
    ARRAY_PUSH(&tally->result->cases, *outcome);
    *outcome = (struct case_result){0};
    advance(tally, &(struct grader){grader, context});
}

void tally_refuse(const struct problem *problem, const struct tally_options *options,
                  enum verdict verdict, const char *message, struct result *result)
{
    assert(verdict == VERDICT_CE || verdict == VERDICT_JE);
    struct tally *tally = tally_new(problem, options, result);
    tally->open_group = NO_GROUP;
    halt_take(tally, verdict, xstrdup(message));
    tally_finish(tally);
    tally_free(tally);
}
