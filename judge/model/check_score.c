/* Adds up the points of the checks, and applies the required ones. */
#include "model/check_score.h"

/* Equal shares of a check need not add up to exactly its points. */
static double earned(const struct check *check, const struct check_results *results)
{
    size_t passed = results->all.count - check_results_count_failed(results);
    return passed == results->all.count
               ? check->points
               : check->points * (double)passed / (double)results->all.count;
}

static void move_results(struct result *result, const struct problem *problem, size_t index,
                         struct check_results *own)
{
    check_results_score(own, &problem->checks.items[index]);
    ARRAY_EACH (item, &own->all)
        ARRAY_PUSH(&result->checks.all, *item);
    ARRAY_RELEASE(&own->all);
}

static void fail_all(struct result *result, const struct problem *problem)
{
    for (size_t i = 0; i < problem->checks.count; i++) {
        struct check_results own = {0};
        check_results_add_take(&own, problem->checks.items[i].name, false,
                               xstrdup("not run: the submission did not compile"));
        move_results(result, problem, i, &own);
        free(TAKE(ARRAY_LAST(&result->checks.all)->hint));
    }
}

void check_score_add_take(struct result *result, const struct problem *problem,
                          struct check_results *found)
{
    if (problem->checks.count == 0)
        return;
    result->max_score = problem_max_score(problem);
    if (result->verdict == VERDICT_CE)
        fail_all(result, problem);
    if (!found)
        return;

    const struct check *unmet = NULL;
    for (size_t i = 0; i < problem->checks.count; i++) {
        const struct check *check = &problem->checks.items[i];
        if (!unmet && check->required && check_results_failure(&found[i]))
            unmet = check;
        result->score += earned(check, &found[i]);
        move_results(result, problem, i, &found[i]);
    }

    const struct check_result *failure = check_results_failure(&result->checks);
    if (unmet) {
        result->score = 0;
        result->unmet_check = xstrdup(unmet->name);
    }
    if (failure && !result->message)
        result->message =
            xasprintf("%s: %s", failure->name, failure->message ? failure->message : "failed");
}
